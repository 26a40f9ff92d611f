import { simpleNameOf, type BeanClass } from '../declare/bean.js';
import type { ConstructorArgument, PropertyValue } from '../model.js';
import { ValueError } from '../problem.js';

/** The settings that `<constructor-arg>` elements stand for: by name, by index, or else in the places left free. */
export function argumentsAsProperties(instance: object, args: readonly ConstructorArgument[]): PropertyValue[] {
  const names = (instance.constructor as BeanClass).constructorArgs ?? [];
  const nameOf = ({ name, index }: ConstructorArgument) => (index === undefined ? name : names[index]);
  const free = names.filter((name) => !args.some((argument) => nameOf(argument) === name));
  return args.map((argument) => {
    const name = argument.index === undefined ? (argument.name ?? free.shift()) : nameOf(argument);
    if (name !== undefined) return { name, value: argument.value, origin: argument.origin };
    const takes = names.length === 0 ? 'no <constructor-arg>' : `only these constructor arguments: ${names.join(', ')}`;
    throw new ValueError(`${simpleNameOf(instance)} takes ${takes}`, 'Use <property> elements.');
  });
}
