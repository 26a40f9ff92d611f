import {
  classNameOf,
  hasSetting,
  Rank,
  type BeanDefinition,
  type ConfigModel,
  type Registry,
} from '../../container/index.js';
import { FetchHttp } from '../../fetch/index.js';
import { ConfigEditor } from '../older-configs/config-editor.js';
import { Archive } from './replay-beans.js';
import { REACHES_OUT } from './trial-registry.js';
import type { Trial } from './trial.js';

const SHARED_BY_FETCHERS = /^(enabled|shouldProcessRule|maxLengthBytes|digestAlgorithm|userAgentProvider)\b/i;

/** The changes that a trial needs in the config itself. */
export function editForTrial(model: ConfigModel, registry: Registry, { kind }: Trial): void {
  const editor = new ConfigEditor(model, registry);
  const set = ({ properties, origin }: BeanDefinition, name: string, text: string, rank?: number): void =>
    void properties.push({ name, origin, value: { kind: 'text', text, origin }, rank });

  for (const definition of editor.definitions) {
    const className = editor.classOf(definition);
    const has = (name: string): boolean =>
      editor
        .lineOf(definition)
        .some(({ properties }) => properties.some((property) => property.name.toLowerCase() === name));
    if (className.endsWith('.FetchHTTP2')) {
      const properties = definition.properties.filter(({ name }) => SHARED_BY_FETCHERS.test(name));
      Object.assign(definition, { className: classNameOf(FetchHttp), args: [], properties });
    } else if (className.endsWith('.CrawlController')) {
      set(definition, 'runWhileEmpty', 'false', Rank.Fixed);
    } else if (className.endsWith('.CheckpointService')) {
      definition.properties = [];
    } else if (/ARC\w*Processor$/.test(className) && hasPrefix(registry, className)) {
      // These files are no new captures, and must not be taken for some.
      set(definition, 'prefix', 'REPLAY', Rank.Fixed);
    } else if (className.endsWith('.ScraperProcessor') && !has('directory')) {
      set(definition, 'directory', '${launchId}/records');
    } else if (REACHES_OUT.test(className) && kind === 'replay') {
      const message = `${className.replace(/.*\./, '')} reaches other machines, and does not do so in a replay.`;
      editor.note(definition, definition.origin, message, 'warning');
    }
  }
  const origin = { file: model.file, line: 0 };
  model.beans.set(classNameOf(Archive), { className: classNameOf(Archive), origin, args: [], properties: [] });
}

function hasPrefix(registry: Registry, className: string): boolean {
  const type = registry.find(className);
  return type !== undefined && hasSetting(type, 'prefix');
}
