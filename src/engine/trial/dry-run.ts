import { EventEmitter } from 'node:events';
import { join } from 'node:path';
import {
  CrawlStatus,
  DecideRule,
  SeedModule,
  ServerCache,
  SheetManager,
  UriPreparer,
  type CrawlEvents,
  type LogLevel,
  type MainContext,
  type OutputFile,
} from '../../crawl/index.js';
import { Extractor } from '../../extract/index.js';
import { GeoLookup, UriPrecedencePolicy } from '../../scope/index.js';
import { MemoryStore, State } from '../../store/index.js';
import type { Job } from '../load-job.js';

/** The beans that judge a URI or read a page. */
const JUDGING = [
  DecideRule,
  SeedModule,
  ServerCache,
  SheetManager,
  UriPreparer,
  UriPrecedencePolicy,
  GeoLookup,
  Extractor,
];

const nothing = (): void => {};
const settled = (): Promise<void> => Promise.resolve();

/** Readies a job that was loaded for a dry run, on this thread alone, and shows the seeds to its scope. */
export async function startDryRun(job: Job, warn: (message: string) => void): Promise<void> {
  const { container, controller, systemProperties } = job;
  const log = (level: LogLevel, message: string): void => (level === 'INFO' ? undefined : warn(message));
  const main = contextFor(job, log);
  container.setLaunchId(main.launchId);
  const beans = job.beans.filter((bean) => JUDGING.some((type) => bean instanceof type));
  for (const bean of beans) await bean.startOnMain?.(main);
  let files = 0;
  const scratchPath = (): string => join(job.trial!.scratch, `scratch-${files++}`);
  const worker = { index: 0, systemProperties, recordingMemoryBytes: Infinity, scratchPath, log };
  for (const bean of beans) await bean.startOnWorker?.(worker);
  await controller.seeds.value.widenScope(controller.seeds.value.source);
  await controller.seeds.value.scopeDumped();
}

function contextFor({ container, systemProperties }: Job, log: MainContext['log']): MainContext {
  const sink = (path: string): OutputFile => ({
    path,
    length: 0,
    append: nothing,
    appendScratch: nothing,
    close: nothing,
  });
  return {
    launchId: 'trial',
    jobDir: container.jobDir,
    systemProperties,
    resumed: false,
    state: new State(new MemoryStore()),
    files: { open: sink, reopen: () => undefined, isTaken: () => false },
    events: new EventEmitter<CrawlEvents>(),
    control: {
      state: 'NASCENT',
      exitStatus: CrawlStatus.Created,
      isStopping: false,
      isHurried: false,
      busyToes: 0,
      activity: () => [],
      pause: nothing,
      resume: nothing,
      stop: nothing,
    },
    isInterrupted: () => false,
    isUndone: () => false,
    lastingState: () => Promise.resolve(new State(new MemoryStore())),
    queueLink: nothing,
    shared: () => Promise.resolve(true),
    commit: settled,
    breathe: settled,
    readable: settled,
    every: nothing,
    log,
  };
}
