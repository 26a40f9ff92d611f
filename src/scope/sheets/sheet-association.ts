import { listOf, setting, string } from '../../container/index.js';

/** One for all associations, of which a job may have thousands. */
export const TEXTS = listOf(string);

/** Says to which URIs some sheets apply. */
export abstract class SheetAssociation {
  readonly targetSheetNames = setting(TEXTS, [], 'The names of the sheets, the strongest last.');
  beanName = '';
}
