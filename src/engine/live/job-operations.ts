// The methods of Heritrix's objects that are more than the getter or setter of a setting.
import { basename, join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { ConfigPath, settingsOf, Sheet, type Container } from '../../container/index.js';
import { constantOf, CRAWL_STATUSES, CrawlController, CrawlStatus, type CrawlState } from '../../crawl/index.js';
import { DiskFrontier } from '../../frontier/index.js';
import { JavaPattern, javaTrim } from '../../java/index.js';
import { StatisticsTracker } from '../../report/index.js';
import { SheetOverlaysManager, STARTS_LIKE_SEED, SurtPrefixedRule, TextSeedModule } from '../../scope/index.js';
import { badArgument, ScriptError, type JobMethod, type Portable } from '../../script/index.js';
import { directivePrefix, impliedPrefix } from '../../uri/index.js';
import { CheckpointService } from '../beans/checkpoint-service.js';
import type { EngineContext } from '../engine-context.js';
import { isPausable, isUnderWay, isUnpausable, statusDescription, uriTotals } from '../job-summary.js';
import type { Change, StoredValue } from './change.js';
import type { LiveSheets } from './live-sheets.js';
import { flattened } from './merge-edit.js';
import { pathTo } from './path-to.js';

export interface Surroundings {
  readonly container: Container;
  readonly sheets: LiveSheets;
  /** `appCtx.data`, on main. */
  readonly data: Map<string, string>;
  /** Throws before the launch. */
  readonly main: EngineContext;
  readonly launched: EngineContext | undefined;
  change(change: Change): void;
  stored(value: Portable | undefined): StoredValue;
  portable(value: unknown): Portable;
}

type Run<Self> = (self: Self, args: Portable[], job: Surroundings, mayWait: boolean) => unknown;

export interface Operation {
  /** On any thread; on main; or on main and only for an operator's script, because it takes a while. */
  readonly place: 'anywhere' | 'main' | 'operator';
  readonly run: Run<never>;
}

type Operations = Readonly<Record<string, Operation | undefined>>;

/** Stand for `appCtx` and `job`. */
export const CONTEXT = {};
export const JOB = {};

/** Stands for a rule's `surtPrefixes`. */
export class Prefixes {
  constructor(readonly rule: SurtPrefixedRule) {}
}

const DEFAULT_LISTED_URIS = 1000;

function table<Self>(byPlace: Partial<Record<Operation['place'], Partial<Record<JobMethod, Run<Self>>>>>): Operations {
  return Object.fromEntries(
    Object.entries(byPlace).flatMap(([place, runs]) =>
      Object.entries(runs).map(([name, run]) => [name, { place, run } as Operation]),
    ),
  );
}

function text(value: Portable | undefined): string {
  if (typeof value === 'string') return value;
  throw badArgument('expected a string as an argument');
}

const regex = (value: Portable | undefined): JavaPattern => JavaPattern.compile(text(value));
const file = (path: string): Portable => ({ is: 'file', text: path });

async function joined(lines: AsyncIterable<string>): Promise<string> {
  let all = '';
  for await (const line of lines) all += `${line}\n`;
  return all;
}

/** For what acts on the queues or the toes, of which each node of a cluster has its own. */
function here(main: EngineContext, method: JobMethod): EngineContext {
  if (main.isNode) main.log('WARNING', `${method} acts on this node only, and is not passed on with its partitions.`);
  return main;
}

/** A processor or rule cannot wait, so for it the work goes on behind its back. */
function wake(main: EngineContext, label: string, work: () => Promise<number>, mayWait: boolean): unknown {
  const done = main.importing(async () => main.log('INFO', `${label}: ${await work()}`));
  return mayWait
    ? done
    : void done.catch((error: Error) => main.log('SEVERE', `Waking queues failed: ${error.message}`));
}

const context = table({
  anywhere: {
    getBean(_, [name], { container }) {
      const bean = container.get(text(name));
      if (bean !== undefined) return bean;
      throw new ScriptError(
        'org.springframework.beans.factory.NoSuchBeanDefinitionException',
        `No bean named '${text(name)}' available`,
      );
    },
    containsBean: (_, [name], { container }) => container.get(text(name)) !== undefined,
    getBeanDefinitionNames: (_, __, { container }) => container.names,
    getJob: () => JOB,
  },
  main: {
    getData: (_, __, { data }) => data,
    dataSize: (_, __, { data }) => data.size,
    dataAt: (_, [key], { data }) => data.get(text(key)),
    putData(_, [key, value], { data }) {
      const old = data.get(text(key));
      if (value === null) data.delete(text(key));
      else data.set(text(key), text(value));
      return old;
    },
    swapData(_, [key, expected, value], { data }) {
      const old = data.get(text(key)) ?? null;
      if (old === expected) data.set(text(key), text(value));
      return old;
    },
    getCurrentLaunchId: (_, __, { launched }) => launched?.launchId,
    getCurrentLaunchDir: (_, __, { launched }) => launched && file(join(launched.jobDir, launched.launchId)),
  },
});

const stateOf = ({ launched }: Surroundings): CrawlState => launched?.control.state ?? 'NASCENT';
const exitStatusOf = ({ launched }: Surroundings): string =>
  constantOf(launched?.control.exitStatus ?? CrawlStatus.Created);
const controllerOf = ({ container }: Surroundings): CrawlController => container.ofType(CrawlController)[0]!;
const uriTotalsOf = (job: Surroundings) =>
  uriTotals(controllerOf(job).frontier.value.counts, job.launched?.control.busyToes ?? 0);

const job = table({
  anywhere: {
    getJobContext: () => CONTEXT,
    getJobDir: (_, __, { container }) => file(container.jobDir),
    getShortName: (_, __, { container }) => basename(container.jobDir),
    getJobLog: (_, __, { container }) => file(join(container.jobDir, 'job.log')),
    getCrawlController: (_, __, job) => controllerOf(job),
    getCheckpointService: (_, __, { container }) => container.ofType(CheckpointService)[0],
    hasApplicationContext: () => true,
  },
  main: {
    isRunning: (_, __, job) => isUnderWay(stateOf(job)),
    isLaunchable: (_, __, job) => stateOf(job) === 'NASCENT',
    isPausable: (_, __, job) => isPausable(stateOf(job)),
    isUnpausable: (_, __, job) => isUnpausable(stateOf(job)),
    getAlertCount: (_, __, job) => controllerOf(job).loggerModule.value.alertCount,
    getJobStatusDescription: (_, __, job) => statusDescription(stateOf(job), exitStatusOf(job)),
    uriTotalsReportData: (_, __, job) => new Map(Object.entries(uriTotalsOf(job))),
    uriTotalsReport(_, __, job) {
      const { downloadedUriCount, queuedUriCount, totalUriCount, futureUriCount } = uriTotalsOf(job);
      const future = futureUriCount > 0 ? ` (${futureUriCount} future)` : '';
      return `${downloadedUriCount} downloaded + ${queuedUriCount} queued = ${totalUriCount} total${future}`;
    },
  },
});

function statusNamed(name: string): CrawlStatus {
  const status = CRAWL_STATUSES.get(name);
  if (status === undefined) throw badArgument(`${name} is no CrawlStatus`);
  return status;
}

const controller = table<CrawlController>({
  main: {
    getState: (_, __, job) => ({ is: 'constant', text: stateOf(job) }),
    isActive: (_, __, job) => isPausable(stateOf(job)),
    isRunning: (_, __, job) => isUnderWay(stateOf(job)),
    hasStarted: (_, __, job) => stateOf(job) !== 'NASCENT',
    isPausing: (_, __, job) => stateOf(job) === 'PAUSING',
    isPaused: (_, __, job) => stateOf(job) === 'PAUSED',
    isFinished: (_, __, job) => stateOf(job) === 'FINISHED',
    getCrawlExitStatus: (_, __, job) => ({ is: 'constant', text: exitStatusOf(job) }),
    getActiveToeCount: (_, __, { main }) => main.control.busyToes,
    requestCrawlPause: (_, __, { main }) => here(main, 'requestCrawlPause').control.pause(),
    requestCrawlResume: (_, __, { main }) => main.control.resume(),
    requestCrawlStop: (_, [status = 'ABORTED'], { main }) => main.control.stop(statusNamed(text(status))),
  },
});

const statistics = table<StatisticsTracker>({ main: { getCrawlElapsedTime: ({ elapsedMs }) => elapsedMs } });

const frontier = table<DiskFrontier>({
  main: {
    discoveredUriCount: ({ counts }) => counts.discovered,
    queuedUriCount: ({ counts }) => counts.queued,
    futureUriCount: ({ counts }) => counts.future,
    succeededFetchCount: ({ counts }) => counts.succeeded,
    failedFetchCount: ({ counts }) => counts.failed,
    disregardedUriCount: ({ counts }) => counts.disregarded,
    finishedUriCount: ({ counts }) => counts.succeeded + counts.failed + counts.disregarded,
    isEmpty: ({ counts }) => counts.queued + counts.future === 0,
    getSnoozedCount: ({ operations }) => operations.snoozedCount,
    getInProcessCount: ({ operations }) => operations.inProcessCount,
    reconsiderRetiredQueues: ({ operations }, _, { main }, mayWait) =>
      wake(
        here(main, 'reconsiderRetiredQueues'),
        'Retired queues reconsidered',
        () => operations.reconsiderRetired(),
        mayWait,
      ),
    forceWakeQueues: ({ operations }, _, { main }, mayWait) =>
      wake(here(main, 'forceWakeQueues'), 'Queues woken', () => operations.wakeAll(), mayWait),
    reportTo: (self) => self.summaryReport(),
  },
  operator: {
    async deleteURIs({ purges }, [queues, uris], { main }) {
      const count = await purges.run([regex(queues)], regex(uris));
      here(main, 'deleteURIs').log('INFO', `URIs deleted by ${JSON.stringify([queues, uris])}: ${count}`);
      return count;
    },
    queuedURIs: ({ operations }, [queues, uris, limit]) =>
      operations.queuedUris(regex(queues), regex(uris), Number(limit ?? DEFAULT_LISTED_URIS)),
    allQueuesReportTo: ({ operations }) => joined(operations.report()),
    allNonemptyReportTo: (self) => joined(self.nonemptyQueuesReport()),
  },
});

async function addEntry(entry: string, { main }: Surroundings): Promise<void> {
  if (main.control.isStopping) throw badArgument('the crawl has ended');
  await main.importing(async () => {
    await main.addSeeds({ lines: () => [entry], describe: () => "a script's line" });
    main.log('INFO', `Added to the seeds by a script: ${entry}`);
  });
}

const seeds = table<TextSeedModule>({
  operator: {
    seedLine(_, [line], job) {
      const seed = javaTrim(text(line)).replaceAll(' ', '%20');
      if (STARTS_LIKE_SEED.test(seed) && !/\s/.test(seed)) return addEntry(seed, job);
      throw badArgument(`${JSON.stringify(line)} is no seed`);
    },
    nonseedLine(_, [line], job) {
      const directive = javaTrim(text(line));
      if (/^[+-]\S+$/.test(directive)) return addEntry(directive, job);
      throw badArgument(`${JSON.stringify(line)} is no directive, which starts with + or -`);
    },
  },
});

const sheetManager = table<SheetOverlaysManager>({
  main: {
    getSheetsByName: (_, __, { sheets }) => sheets.byName,
    getSheetsNamesBySurt: (_, __, { sheets }) => sheets.namesByPrefix,
    getSheetNamesBySurt: (_, __, { sheets }) => sheets.namesByPrefix,
    getOrCreateSheet: (_, [name], { sheets }) => sheets.ensure(text(name)),
    putSheetOverlay(_, [name, key, value], job) {
      const old = job.sheets.valuesOf(text(name)).get(text(key));
      job.change({ path: text(name), operation: 'overlay', value: [text(key), job.stored(value)] });
      return old;
    },
    removeSheetOverlay(_, [name, key], job) {
      const old = job.sheets.valuesOf(text(name)).get(text(key));
      job.change({ path: text(name), operation: 'removeOverlay', value: text(key) });
      return old;
    },
    addSurtAssociation: (_, [prefix, name], job) =>
      job.change({ path: text(name), operation: 'associate', value: text(prefix) }),
    removeSurtAssociation(_, [prefix, name], job) {
      if (!job.sheets.isAssociated(text(name), text(prefix))) return false;
      job.change({ path: text(name), operation: 'dissociate', value: text(prefix) });
      return true;
    },
  },
});

const sheet = table<Sheet>({
  main: {
    getName: ({ name }) => name,
    getMap: ({ name }, _, { sheets }) => sheets.valuesOf(name),
    setMap({ name: path }, [entries], job) {
      if (!(entries instanceof Map)) throw badArgument('expected a map as an argument');
      const old = job.sheets.valuesOf(path);
      for (const [key, value] of entries) {
        if (old.has(key) && isDeepStrictEqual(flattened(job.portable(old.get(key))), flattened(value))) continue;
        job.change({ path, operation: 'overlay', value: [key, job.stored(value)] });
      }
      for (const key of old.keys()) if (!entries.has(key)) job.change({ path, operation: 'removeOverlay', value: key });
    },
    // Each value was converted when it was put.
    prime: () => {},
  },
});

function addPrefix({ rule }: Prefixes, value: string, job: Surroundings): boolean {
  if (rule.prefixes.containsPrefixOf(value)) return false;
  job.change({ path: pathTo(rule, job.container), operation: 'addPrefix', value });
  return true;
}

const prefixes = table<Prefixes>({
  anywhere: {
    containsPrefixOf: ({ rule }, [surt]) => rule.prefixes.containsPrefixOf(text(surt)),
    toList: ({ rule }) => [...rule.prefixes],
    size: ({ rule }) => [...rule.prefixes].length,
    isEmpty: ({ rule }) => rule.prefixes.isEmpty,
    contains: ({ rule }, [prefix]) => [...rule.prefixes].includes(text(prefix)),
  },
  main: {
    add: (self, [prefix], job) => addPrefix(self, text(prefix), job),
    addFromPlain: (self, [uri], job) => void addPrefix(self, impliedPrefix(text(uri)), job),
    considerAsAddDirective(self, [line], job) {
      const directive = javaTrim(text(line));
      if (directive !== '') addPrefix(self, directivePrefix(directive), job);
      return directive !== '';
    },
  },
});

const surtRule = table<SurtPrefixedRule>({ anywhere: { getSurtPrefixes: (rule) => new Prefixes(rule) } });

/** A log's path, for one, starts from another setting of the bean that holds it. */
function placeOf(path: ConfigPath, { beans }: Container): string {
  for (const bean of beans) {
    for (const setting of settingsOf(bean).values()) {
      const folder = setting.options.under?.peek();
      if (folder instanceof ConfigPath && setting.beans.has(path)) return path.under(folder).resolve();
    }
  }
  return path.resolve();
}

const configPath = table<ConfigPath>({
  anywhere: { getFile: (path, _, { container }) => file(placeOf(path, container)) },
});
const checkpoints = table<CheckpointService>({
  operator: {
    requestCrawlCheckpoint: (service) =>
      service.save().then(({ name, failure }) => (failure === undefined ? name : null)),
  },
});
const anyBean = table<object>({ anywhere: { getBeanName: (bean, _, { container }) => container.nameOf(bean) } });

export function operationsOf(object: object): Operations {
  if (object === CONTEXT) return context;
  if (object === JOB) return job;
  if (object instanceof CrawlController) return controller;
  if (object instanceof StatisticsTracker) return { ...anyBean, ...statistics };
  if (object instanceof DiskFrontier) return frontier;
  if (object instanceof TextSeedModule) return { ...anyBean, ...seeds };
  if (object instanceof SheetOverlaysManager) return sheetManager;
  if (object instanceof Sheet) return sheet;
  if (object instanceof Prefixes) return prefixes;
  if (object instanceof SurtPrefixedRule) return surtRule;
  if (object instanceof ConfigPath) return configPath;
  return object instanceof CheckpointService ? checkpoints : anyBean;
}
