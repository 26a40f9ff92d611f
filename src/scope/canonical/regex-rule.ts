import { bean, type Overlaid, pattern, perUri, type Report, string } from '../../container/index.js';
import type { LifeCycle } from '../../crawl/index.js';
import { CanonicalizationRule } from './canonicalization-rule.js';

/** Rewrites each URI that a regular expression matches as a whole. */
@bean('org.archive.modules.canonicalize.RegexRule')
export class RegexRule extends CanonicalizationRule implements LifeCycle {
  readonly regex = perUri(pattern, '(.*)', 'It must match the whole URI.');
  readonly format = perUri(string, '$1', 'The result, with `$1` for the first group and so on.');
  override readonly isFixed = false;

  checkBeforeLaunch(report: Report): void {
    try {
      this.regex.base.checkReplacement(this.format.base);
    } catch (error) {
      report(`the format does not suit the regex: ${(error as Error).message}`, 'format');
    }
  }

  apply(url: string, subject: Overlaid): string {
    return this.regex.for(subject).replaceWhole(url, this.format.for(subject));
  }
}
