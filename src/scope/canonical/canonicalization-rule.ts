import { boolean, type Overlaid, perUri } from '../../container/index.js';

/** One step towards the form under which a URI counts as seen. What is fetched is still the URI as it was found. */
export abstract class CanonicalizationRule {
  readonly enabled = perUri(boolean, true, 'A rule that is off is skipped.');
  /** False if settings shape the result, so that it must not be remembered. */
  readonly isFixed: boolean = true;

  abstract apply(url: string, subject: Overlaid): string;
}
