import { amqpBeans } from '../amqp/beans.js';
import { browserBeans } from '../browser/beans.js';
import { createPlainRegistry, type Registry } from '../container/index.js';
import { crawlBeans } from '../crawl/index.js';
import { datascraperBeans } from '../datascraper/beans.js';
import { extractBeans } from '../extract/beans.js';
import { fetchBeans } from '../fetch/beans.js';
import { frontierBeans } from '../frontier/beans.js';
import { recrawlBeans } from '../recrawl/beans.js';
import { reportBeans } from '../report/beans.js';
import { scopeBeans } from '../scope/beans.js';
import { scriptBeans } from '../script/beans.js';
import { writeBeans } from '../write/beans.js';
import { ActionDirectory } from './beans/action-directory.js';
import { CheckpointService } from './beans/checkpoint-service.js';
import { DiskSpaceMonitor } from './beans/disk-space-monitor.js';
import { GroovyRegexExtractor } from './beans/groovy-regex-extractor.js';
import { RecoveryCheckpoint } from './beans/recovery-checkpoint.js';
import { RobotsHonoringPolicy } from './older-configs/robots-honoring-policy.js';

export const builtInBeans = [
  crawlBeans,
  scopeBeans,
  frontierBeans,
  fetchBeans,
  extractBeans,
  writeBeans,
  recrawlBeans,
  reportBeans,
  scriptBeans,
  [GroovyRegexExtractor],
  amqpBeans,
  browserBeans,
  datascraperBeans,
  [ActionDirectory, CheckpointService, DiskSpaceMonitor, RecoveryCheckpoint],
  [RobotsHonoringPolicy],
];

let registry: Registry | undefined;

export const builtInRegistry = (): Registry => (registry ??= createPlainRegistry(...builtInBeans));
