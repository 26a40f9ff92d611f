import { dirname, resolve } from 'node:path';
import { textNode, visitAllValues, type ConfigModel, type Variables } from '../model.js';
import { ConfigError, problemOf, ValueError } from '../problem.js';
import { applyConfigurers, applyOverride } from './apply-configurers.js';
import { ConfigFiles } from './config-files.js';
import { DocumentReader } from './document-reader.js';
import { markerNotes } from './marker-notes.js';

export interface ReadOptions extends Partial<Variables> {
  /** Pairs such as `['fetchHttp.timeoutSeconds', '60']`, applied after all of the config's own. */
  readonly overrides?: readonly (readonly [key: string, value: string])[];
}

/**
 * Reads a config and all that it imports. Throws a `ConfigError` only if a file makes no sense at all. Other faults
 * stay in the model, so that `buildContainer` can report them together with its own.
 */
export function readConfig(configFile: string, options: ReadOptions = {}): ConfigModel {
  const file = resolve(configFile);
  const { overrides = [], systemProperties = {}, environment = {} } = options;
  const model: ConfigModel = {
    file,
    jobDir: dirname(file),
    files: [],
    beans: new Map(),
    aliases: new Map(),
    strayOverrides: [],
    variables: { systemProperties, environment },
    problems: [],
    notes: [],
  };
  const files = new ConfigFiles(model);
  try {
    new DocumentReader(model, files).read(file);
    applyConfigurers(model, files);
  } catch (error) {
    if (error instanceof ConfigError) throw new ConfigError([...model.problems, ...error.problems]);
    if (error instanceof ValueError) throw new ConfigError([...model.problems, problemOf(error, { file, line: 0 })]);
    throw error;
  }
  for (const [key, value] of overrides)
    applyOverride(model, key.trim(), textNode(value, { file: `--set ${key}`, line: 0 }));
  for (const note of markerNotes(model)) model.notes.push(note);
  model.variables = mentionedVariables(model);
  return model;
}

/** The environment holds secrets that have no place in a model that may be stored or sent. */
function mentionedVariables(model: ConfigModel): Variables {
  let expressions = '';
  const note = (text: string): void => {
    if (text.includes('#{')) expressions += `${text},`;
  };
  visitAllValues(model, (node) => {
    if (node.kind === 'map') for (const [key] of node.entries) note(key);
    else if (node.kind === 'text') note(node.text);
    else if (node.kind === 'ref') note(node.name);
  });
  const plain = (name: string) => name.toUpperCase().replace(/[.-]/g, '_');
  const mentions = plain(expressions);
  const mentioned = (variables: Variables['environment']) =>
    Object.fromEntries(Object.entries(variables).filter(([name]) => mentions.includes(plain(name))));
  return {
    systemProperties: mentioned(model.variables.systemProperties),
    environment: mentioned(model.variables.environment),
  };
}
