import { didYouMean } from '../did-you-mean.js';
import { ValueError } from '../problem.js';
import { simpleNameOf, type BeanClass } from './bean.js';
import { settingsOf, type Declaration } from './declaration.js';

const folded = (name: string) => name.charAt(0).toLowerCase() + name.slice(1);

/** A setting and its declared name. Like Spring, this does not mind the case of the first letter. */
export function findSetting(bean: object, name: string): [string, Declaration] | undefined {
  const settings = settingsOf(bean);
  const exact = settings.get(name);
  if (exact) return [name, exact];
  return [...settings].find(([declared, { options }]) =>
    [declared, ...(options.aliases ?? [])].some((known) => folded(known) === folded(name)),
  );
}

export function hasSetting(type: BeanClass, name: string): boolean {
  return findSetting(new type(), name) !== undefined;
}

export function requireSetting(bean: object, name: string, className = simpleNameOf(bean)): [string, Declaration] {
  const found = findSetting(bean, name);
  if (found) return found;
  const names = [...settingsOf(bean).keys()];
  const all = names.length > 0 ? `Its properties are ${names.sort().join(', ')}.` : 'It has no properties.';
  throw new ValueError(`${className} has no property "${name}"`, didYouMean(name, names) ?? all);
}
