import { beanOf, optional, setting } from '../../container/index.js';
import { DecideRule, type CrawlUri } from '../../crawl/index.js';
import type { ThemeRules } from '../rules/theme-rules.js';

/** Named rules for scraping, and the pages that they apply to. */
export abstract class Theme {
  readonly rule = setting(
    optional(beanOf(DecideRule)),
    null,
    'The theme applies to the pages that it accepts. Without it, only clues lead to the theme.',
  );

  abstract readonly rules: ThemeRules;

  appliesTo(uri: CrawlUri): boolean {
    return this.rule.value?.accepts(uri) ?? false;
  }
}
