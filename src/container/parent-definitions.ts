import { didYouMean } from './did-you-mean.js';
import {
  asDefaults,
  canonicalName,
  putProperty,
  textNode,
  type BeanDefinition,
  type ConfigModel,
  type ValueNode,
} from './model.js';
import { ValueError } from './problem.js';

/** A definition with what it inherits through `parent`: class, scope, arguments and properties. */
export function withParents(child: BeanDefinition, model: ConfigModel, below: BeanDefinition[] = []): BeanDefinition {
  if (!child.parent) return child;
  const named = model.beans.get(canonicalName(model, child.parent));
  if (!named)
    throw new ValueError(`there is no parent bean "${child.parent}"`, didYouMean(child.parent, model.beans.keys()));
  if (below.includes(named)) throw new ValueError(`the bean "${child.parent}" is its own parent`);
  const parent = withParents(named, model, [...below, child]);

  const properties = asDefaults(parent.properties);
  for (const property of child.properties) {
    const inherited = parent.properties.find(({ name }) => name === property.name);
    putProperty(properties, inherited ? { ...property, value: merged(inherited.value, property.value) } : property);
  }
  const kept = parent.args.filter(
    ({ index, name }) =>
      !child.args.some(
        (own) => (index !== undefined && own.index === index) || (name !== undefined && own.name === name),
      ),
  );
  return {
    ...child,
    className: child.className ?? parent.className,
    factoryMethod: child.factoryMethod ?? parent.factoryMethod,
    prototype: child.prototype ?? parent.prototype,
    args: [...kept, ...child.args],
    properties,
  };
}

function merged(inherited: ValueNode, own: ValueNode): ValueNode {
  if (!('merge' in own) || !own.merge) return own;
  if (own.kind === 'map' && inherited.kind === 'map')
    return { ...own, entries: [...inherited.entries, ...own.entries] };
  if ('items' in own && 'items' in inherited) return { ...own, items: [...inherited.items, ...own.items] };
  if ('items' in own && inherited.kind === 'texts')
    return { ...own, items: [...inherited.texts.map((text) => textNode(text, inherited.origin)), ...own.items] };
  throw new ValueError(
    `the ${own.kind} at line ${own.origin.line} cannot be merged with the parent's ${inherited.kind}`,
  );
}
