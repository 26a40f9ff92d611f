// What `inheritrix/plugin` holds at run time. src/plugin-api.d.ts says how much of it is promised.
import type { BeanClass, BeanType, PerUri, Setting, ValueType } from '../../container/index.js';
import type * as Crawl from '../../crawl/index.js';
import type { LinkCollector } from '../../extract/index.js';
import type { JavaPattern } from '../../java/index.js';
import type * as Public from '../../plugin-api.js';
import { assignmentLevelOf, isTopLevelDomain } from '../../uri/index.js';
import { builtInRegistry } from '../built-in-beans.js';
import { PluginEffect } from './plugin-effect.js';

export { bean, ignored, perUri, setting, unsupported } from '../../container/index.js';
export { boolean, double, enumOf, int, long, path, pattern, string } from '../../container/index.js';
export { beanOf, listOf, mapOf, optional } from '../../container/index.js';
export { Counter, DecideRule, PredicatedRule, Processor } from '../../crawl/index.js';
export { ContentExtractor, ScriptExtractor } from '../../extract/index.js';
export { formatBytes } from '../../java/index.js';
export { HistoryProcessor } from '../../recrawl/index.js';
export { GeoLookup, HostnameQueuePolicy, QueuePolicy, SurtPrefixedRule } from '../../scope/index.js';
export { parseQuietly as parseUri } from '../../uri/index.js';
export { warcField } from '../../warc/index.js';
export { WarcWriterProcessor } from '../../write/index.js';
export { PluginEffect as Effect };

type Keeps<Promised, Actual extends Promised> = [Promised, Actual];

/** Fails to compile when a change to one of our types would break a promise. */
export type Promises = [
  Keeps<Public.CrawlUri, Crawl.CrawlUri>,
  Keeps<Public.MainContext, Crawl.MainContext>,
  Keeps<Public.WorkerContext, Crawl.WorkerContext>,
  Keeps<Public.Counter, Crawl.Counter>,
  Keeps<Public.Effect<1>, PluginEffect<1>>,
  Keeps<Public.Links, LinkCollector>,
  Keeps<Public.Pattern, JavaPattern>,
  Keeps<Public.Setting<1>, Setting<1>>,
  Keeps<Pick<Public.PerUri<1>, 'base'>, PerUri<1>>,
  Keeps<Public.ValueType<1>, ValueType<1>>,
  Keeps<Pick<Public.Processor, 'beanName' | 'urisProcessed' | 'report'>, Crawl.Processor>,
  Keeps<Pick<Public.DecideRule, 'decide'>, Crawl.DecideRule>,
];

export function builtIn(className: string, kind?: BeanType): BeanClass {
  const type = builtInRegistry().find(className);
  if (type === undefined) throw new Error(`there is no built-in class ${className}`);
  if (kind !== undefined && !(type.prototype instanceof kind)) throw new Error(`${className} is no ${kind.name}`);
  return type;
}

export function registeredDomainOf(host: string): string | undefined {
  const labels = host.toLowerCase().split('.').reverse();
  if (!isTopLevelDomain(labels[0]!)) return undefined;
  // With one more label, a public suffix can be told from a domain.
  const kept = assignmentLevelOf(`${labels.join()},x,`).split(',').slice(0, -1);
  return kept.length > labels.length ? undefined : kept.reverse().join('.');
}
