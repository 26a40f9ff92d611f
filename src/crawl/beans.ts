import { Improvements } from './improvements.js';
import { AcceptRule } from './accept-rule.js';
import { CrawlController } from './crawl-controller.js';
import { CrawlMetadata } from './crawl-metadata.js';
import { CandidateChain, DispositionChain, FetchChain, ProcessorChain } from './processor-chain.js';
import {
  CustomRobotsPolicy,
  FirstNamedRobotsPolicy,
  IgnoreRobotsPolicy,
  MostFavoredRobotsPolicy,
  ObeyRobotsPolicy,
  RobotsTxtOnlyPolicy,
} from './robots/index.js';
import { ServerCache } from './server-cache.js';
import { StateModule } from './state-module.js';

export const crawlBeans = [
  Improvements,
  AcceptRule,
  CandidateChain,
  CrawlController,
  CrawlMetadata,
  DispositionChain,
  FetchChain,
  ProcessorChain,
  CustomRobotsPolicy,
  FirstNamedRobotsPolicy,
  IgnoreRobotsPolicy,
  MostFavoredRobotsPolicy,
  ObeyRobotsPolicy,
  RobotsTxtOnlyPolicy,
  ServerCache,
  StateModule,
];
