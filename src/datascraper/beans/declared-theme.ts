import { bean, beanOf, listOf, optional, setting, string, type Report } from '../../container/index.js';
import { bucketNameFault, themeNameFault } from '../rules/names.js';
import { testStep, type ThemeRules } from '../rules/theme-rules.js';
import { Bucket } from './bucket.js';
import { Clue } from './clue.js';
import { namedEntries, valueSelector } from './selector-types.js';
import { Theme } from './theme.js';

/** A theme whose buckets and clues are declared in the config. */
@bean('inheritrix.datascraper.Theme')
export class DeclaredTheme extends Theme {
  readonly name = setting(string, '', 'Names the theme in its result files, and their folder.', {
    required: true,
    check: themeNameFault,
  });
  readonly middle = setting(string, 'default', 'The secondary name in its result files.');
  readonly exists = setting(optional(valueSelector), null, 'A page where this selector finds nothing gives no result.');
  readonly buckets = setting(namedEntries(beanOf(Bucket), bucketNameFault), null, 'The kinds of record, by name.');
  readonly clues = setting(listOf(beanOf(Clue)), [], 'The links to follow with a theme.');
  #rules: ThemeRules | undefined;

  validate(report: Report): void {
    if (this.buckets.value.size + this.clues.value.length === 0) report('the theme has neither buckets nor clues');
  }

  get rules(): ThemeRules {
    return (this.#rules ??= this.#compile());
  }

  #compile(): ThemeRules {
    const name = this.name.value;
    const steps = [
      ...(this.exists.value ? [testStep(this.exists.value, [])] : []),
      ...[...this.buckets.value].map(([bucketName, bucket]) => bucket.stepFor(bucketName)),
      ...this.clues.value.map((clue) => clue.stepFor(name)),
    ];
    const targets = this.clues.value.flatMap(({ theme }) =>
      theme.value === undefined ? [] : [{ theme: theme.value, file: '', line: 0, ...theme.origin }],
    );
    return { name, schemas: [{ middle: this.middle.value, steps }], targets };
  }
}
