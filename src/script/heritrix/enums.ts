import { CrawlStatus, type CrawlState } from '../../crawl/index.js';
import { enumConstant, JavaClass, simpleName } from '../java/values.js';
import { HOPS } from './crawl-uri-object.js';

/** By the names of Heritrix's constants. */
export const CRAWL_STATUSES: ReadonlyMap<string, CrawlStatus> = new Map([
  ['CREATED', CrawlStatus.Created],
  ['PREPARING', CrawlStatus.Preparing],
  ['RUNNING', CrawlStatus.Running],
  ['WAITING_FOR_PAUSE', CrawlStatus.WaitingForPause],
  ['PAUSED', CrawlStatus.Paused],
  ['FINISHED', CrawlStatus.Finished],
  ['ABORTED', CrawlStatus.Aborted],
  ['FINISHED_ABNORMAL', CrawlStatus.Abnormal],
  ['FINISHED_TIME_LIMIT', CrawlStatus.TimeLimit],
  ['FINISHED_DATA_LIMIT', CrawlStatus.DataLimit],
  ['FINISHED_DOCUMENT_LIMIT', CrawlStatus.DocumentLimit],
  ['FINISHED_WRITE_LIMIT', CrawlStatus.WriteLimit],
]);

const STATES: CrawlState[] = ['NASCENT', 'PREPARING', 'RUNNING', 'EMPTY', 'PAUSING', 'PAUSED', 'STOPPING', 'FINISHED'];

const enumClass = (name: string, constants: string[]): JavaClass =>
  new JavaClass(name, {}, Object.fromEntries(constants.map((constant) => [constant, enumConstant(constant)])));

/** The class that holds an inner enum. */
const outerOf = (name: string, constants: string[]): JavaClass =>
  new JavaClass(name.slice(0, name.indexOf('$')), {}, { [simpleName(name)]: enumClass(name, constants) });

export function heritrixEnums(): JavaClass[] {
  const presets = ['ALL', 'IMAGES', 'AUDIO', 'VIDEO', 'MISC', 'CUSTOM'];
  return [
    enumClass('org.archive.modules.deciderules.DecideResult', ['ACCEPT', 'NONE', 'REJECT']),
    enumClass('org.archive.modules.extractor.Hop', Object.keys(HOPS)),
    enumClass('org.archive.crawler.framework.CrawlStatus', [...CRAWL_STATUSES.keys()]),
    outerOf('org.archive.crawler.framework.CrawlController$State', STATES),
    outerOf('org.archive.crawler.prefetch.RuntimeLimitEnforcer$Operation', ['PAUSE', 'TERMINATE', 'BLOCK_URIS']),
    outerOf('org.archive.modules.deciderules.MatchesFilePatternDecideRule$Preset', presets),
  ];
}
