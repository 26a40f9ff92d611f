import { javaTrim } from '../../java/index.js';
import { asLiteral } from '../expressions/evaluate-template.js';
import {
  canonicalName,
  putProperty,
  Rank,
  visitValues,
  type BeanDefinition,
  type ConfigModel,
  type PropertyValue,
  type ValueNode,
} from '../model.js';
import { problemOf, ValueError, type Origin } from '../problem.js';
import { SPRING_CONFIG } from './bean-reader.js';
import type { ConfigFiles } from './config-files.js';
import { OverrideSettings, PlaceholderSettings, PropertiesSettings } from './configurer-settings.js';
import { fillPlaceholders, variableOf } from './placeholders.js';
import { PROPERTIES_FACTORY, PropertiesLoader } from './properties-loader.js';

const OVERRIDE = `${SPRING_CONFIG}PropertyOverrideConfigurer`;
const PLACEHOLDER = `${SPRING_CONFIG}PropertyPlaceholderConfigurer`;
const SOURCES_PLACEHOLDER = 'org.springframework.context.support.PropertySourcesPlaceholderConfigurer';

export const CONFIGURER_CLASSES = [OVERRIDE, PLACEHOLDER, SOURCES_PLACEHOLDER];

/** Lets the override and placeholder configurers change the definitions, in Spring's order, and takes them out. */
export function applyConfigurers(model: ConfigModel, files: ConfigFiles): void {
  const loader = new PropertiesLoader(model, files);
  const configurers = [...model.beans].flatMap(([name, definition]) => {
    const className = definition.className ?? model.beans.get(definition.parent ?? '')?.className ?? '';
    if (definition.abstract || !CONFIGURER_CLASSES.includes(className)) return [];
    const settings = className === OVERRIDE ? new OverrideSettings() : new PlaceholderSettings();
    return [{ name, className, settings, entries: loader.load(definition, settings, name) }];
  });
  // An empty value keeps each name, which another bean's depends-on may mention.
  for (const { name } of configurers)
    model.beans.set(name, {
      origin: model.beans.get(name)!.origin,
      className: 'java.lang.String',
      isSpent: true,
      args: [],
      properties: [],
    });

  for (const { className, settings, entries } of configurers.sort(
    (a, b) => a.settings.order.value - b.settings.order.value,
  )) {
    if (settings instanceof PlaceholderSettings) {
      fillDefinitions(model, settings, lookUpIn(model, settings, entries, className === SOURCES_PLACEHOLDER));
    } else {
      const options = { separator: settings.beanNameSeparator.value, lenient: settings.ignoreInvalidKeys.value };
      for (const [key, value] of entries) applyOverride(model, key, value, options);
    }
  }

  // Spring evaluates what a definition holds, but not what a factory reads from a file.
  const literalLoader = new PropertiesLoader(model, files, asLiteral);
  for (const [name, definition] of model.beans) {
    const inline = (factory: BeanDefinition): void => {
      if (factory.className !== PROPERTIES_FACTORY) return;
      const { origin } = factory;
      const entries = [...literalLoader.load(factory, new PropertiesSettings(), name)];
      factory.className = `${SPRING_CONFIG}MapFactoryBean`;
      factory.properties = [{ name: 'sourceMap', value: { kind: 'map', entries, origin }, origin }];
    };
    inline(definition);
    visitValues(definition, (node) => node.kind === 'bean' && inline(node.definition));
  }
}

type OverrideOptions = Pick<PropertyValue, 'lenient' | 'rank'> & { separator?: string };

export function applyOverride(
  model: ConfigModel,
  key: string,
  value: ValueNode,
  { separator = '.', lenient = false, rank = Rank.Config }: OverrideOptions = {},
): void {
  const { origin } = value;
  const split = key.indexOf(separator);
  if (split <= 0) {
    const remedy = /^https?$/.test(key)
      ? 'If this is a seed, put it in the seeds, not among the overrides.'
      : `Write bean${separator}property=value, and end a line with \\ to continue its value on the next.`;
    const problem = { ...origin, message: `the override "${key}" does not name a bean and a property`, remedy };
    if (lenient) model.notes.push({ ...problem, kind: 'warning' });
    else model.problems.push(problem);
    return;
  }
  const bean = canonicalName(model, key.slice(0, split));
  const property = { name: key.slice(split + separator.length), value, origin, lenient, rank };
  const definition = model.beans.get(bean);
  if (definition?.isSpent) {
    const message = `"${key}" can have no effect, since ${bean} is read before any override`;
    const problem = { ...origin, message, remedy: 'Override the setting that you mean, as bean.property=value.' };
    // Spring passes over it, so it must not stop a job that ran there.
    if (rank === Rank.Config) model.notes.push({ ...problem, kind: 'warning' });
    else model.problems.push(problem);
  } else if (definition) putProperty(definition.properties, property);
  else model.strayOverrides.push({ bean, property });
}

function lookUpIn(model: ConfigModel, settings: PlaceholderSettings, entries: Map<string, ValueNode>, modern: boolean) {
  const mode = settings.systemPropertiesMode.value ?? (modern ? 'ENVIRONMENT' : 'FALLBACK');
  const { systemProperties, environment } = model.variables;
  const own = (name: string) => {
    const node = entries.get(name);
    return node?.kind === 'text' ? node.text : undefined;
  };
  const system = (name: string) => {
    if (mode === 'NEVER') return undefined;
    if (mode === 'ENVIRONMENT') return variableOf(model.variables, name);
    const sources = settings.searchSystemEnvironment.value ? [systemProperties, environment] : [systemProperties];
    return sources.find((source) => Object.hasOwn(source, name))?.[name];
  };
  const systemFirst = mode === 'OVERRIDE' || (mode === 'ENVIRONMENT' && !settings.localOverride.value);
  return (name: string) => (systemFirst ? (system(name) ?? own(name)) : (own(name) ?? system(name)));
}

function fillDefinitions(
  model: ConfigModel,
  settings: PlaceholderSettings,
  lookUp: (name: string) => string | undefined,
): void {
  const syntax = {
    prefix: settings.placeholderPrefix.value,
    suffix: settings.placeholderSuffix.value,
    separator: settings.valueSeparator.value,
    lenient: settings.ignoreUnresolvablePlaceholders.value,
  };
  const strays = model.strayOverrides.map(({ bean, property }): [string, BeanDefinition] => [
    bean,
    { origin: property.origin, args: [], properties: [property] },
  ]);
  fillAliases(model, (name) => fillPlaceholders(name, lookUp, { ...syntax, lenient: true }));
  for (const [bean, definition] of [...model.beans, ...strays]) {
    const fill = (text: string, origin: Origin): string | undefined => {
      try {
        const filled = fillPlaceholders(text, lookUp, syntax);
        return settings.trimValues.value ? javaTrim(filled) : filled;
      } catch (error) {
        model.problems.push(problemOf(error, origin, bean));
        return undefined;
      }
    };
    const fillNames = (each: BeanDefinition): void => {
      each.className &&= fill(each.className, each.origin) ?? each.className;
      each.parent &&= fill(each.parent, each.origin) ?? each.parent;
    };
    fillNames(definition);
    visitValues(definition, (node) => {
      if (node.kind === 'bean') fillNames(node.definition);
      else if (node.kind === 'ref' || node.kind === 'idref') node.name = fill(node.name, node.origin) ?? node.name;
      else if (node.kind === 'map')
        for (const entry of node.entries) entry[0] = fill(entry[0], entry[1].origin) ?? entry[0];
      else if (node.kind === 'text') {
        const text = fill(node.text, node.origin);
        if (text === undefined) Object.assign(node, { kind: 'faulty' });
        else if (settings.nullValue.isSet && text === settings.nullValue.value) Object.assign(node, { kind: 'null' });
        else node.text = text;
      }
    });
  }
}

/** A placeholder that has no value stays, and is reported where the alias is used. */
function fillAliases({ aliases, beans, file, problems }: ConfigModel, fill: (name: string) => string): void {
  for (const [written, writtenName] of [...aliases]) {
    try {
      const [alias, name] = [fill(written), fill(writtenName)];
      aliases.delete(written);
      if (alias === name) continue;
      if (alias !== written && (beans.has(alias) || (aliases.get(alias) ?? name) !== name))
        throw new ValueError(`"${alias}" is already the name of another bean`, 'Rename one of the two.');
      aliases.set(alias, name);
    } catch (error) {
      problems.push(problemOf(error, { file, line: 0 }, undefined, `the alias "${written}"`));
    }
  }
}
