import { crawlBeans } from '../crawl/index.js';
import { extractBeans } from '../extract/beans.js';
import { fetchBeans } from '../fetch/beans.js';
import { frontierBeans } from '../frontier/beans.js';
import { recrawlBeans } from '../recrawl/beans.js';
import { reportBeans } from '../report/beans.js';
import { scopeBeans } from '../scope/beans.js';
import { writeBeans } from '../write/beans.js';
import { ActionDirectory } from './beans/action-directory.js';
import { CheckpointService } from './beans/checkpoint-service.js';
import { DiskSpaceMonitor } from './beans/disk-space-monitor.js';

export const builtInBeans = [
  crawlBeans,
  scopeBeans,
  frontierBeans,
  fetchBeans,
  extractBeans,
  writeBeans,
  recrawlBeans,
  reportBeans,
  [ActionDirectory, CheckpointService, DiskSpaceMonitor],
];
