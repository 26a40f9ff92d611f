import { dirname, resolve } from 'node:path';
import { standardProperties } from '../../java/index.js';
import { Rank, textNode, type ConfigModel, type Variables } from '../model.js';
import { ConfigError, problemOf, ValueError } from '../problem.js';
import { applyConfigurers, applyOverride } from './apply-configurers.js';
import { booleanProblems } from './boolean-problems.js';
import { ConfigFiles } from './config-files.js';
import { DocumentReader } from './document-reader.js';
import { javaPropertyNotes } from './java-property-notes.js';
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
    variables: { systemProperties: { ...standardProperties(), ...systemProperties }, environment: { ...environment } },
    problems: [],
    notes: [],
  };
  const files = new ConfigFiles(model);
  try {
    new DocumentReader(model, files).read(file);
    for (const note of javaPropertyNotes(model)) model.notes.push(note);
    applyConfigurers(model, files);
  } catch (error) {
    if (error instanceof ConfigError) throw new ConfigError([...model.problems, ...error.problems]);
    if (error instanceof ValueError) throw new ConfigError([...model.problems, problemOf(error, { file, line: 0 })]);
    throw error;
  }
  for (const [index, [key, value]] of overrides.entries())
    applyOverride(model, key.trim(), textNode(value, { file: `--set ${key}`, line: 0 }), {
      rank: Rank.Command + index,
    });
  model.problems.push(...booleanProblems(model));
  for (const note of markerNotes(model)) model.notes.push(note);
  return model;
}
