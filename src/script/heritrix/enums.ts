import { CRAWL_STATES, CRAWL_STATUSES } from '../../crawl/index.js';
import { enumConstant, JavaClass, simpleName } from '../java/values.js';
import { HOPS } from './crawl-uri-object.js';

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
    outerOf('org.archive.crawler.framework.CrawlController$State', [...CRAWL_STATES]),
    outerOf('org.archive.crawler.prefetch.RuntimeLimitEnforcer$Operation', ['PAUSE', 'TERMINATE', 'BLOCK_URIS']),
    outerOf('org.archive.modules.deciderules.MatchesFilePatternDecideRule$Preset', presets),
  ];
}
