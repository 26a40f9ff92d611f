import { definitionsOf, type ConfigModel } from '../model.js';
import type { Problem } from '../problem.js';
import { isTrueToSpring } from '../values/scalar-types.js';

/** Unless its type has Spring convert it, Java takes all text but "true" for false. That is hardly what "yes" means. */
export function booleanProblems(model: ConfigModel): Problem[] {
  return definitionsOf(model)
    .flatMap(({ className, args }) => (className === 'java.lang.Boolean' ? args : []))
    .flatMap(({ name, type = '', value, origin }) => {
      if (name === 'value' || /boolean/i.test(type) || value.kind !== 'text') return [];
      if (!isTrueToSpring(value.text) || value.text.toLowerCase() === 'true') return [];
      const message = `Java takes ${JSON.stringify(value.text)} for false here`;
      return [{ ...origin, message, remedy: 'Write true or false, without spaces.' }];
    });
}
