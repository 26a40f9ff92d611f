import {
  classNameOf,
  classNamesOf,
  findTarget,
  readTarget,
  settingsOf,
  Sheet,
  type Container,
  type Overlay,
} from '../../container/index.js';
import { DecideRule, PredicatedRule, Processor } from '../../crawl/index.js';
import { JavaPattern, simpleName } from '../../java/index.js';
import type { SurtPrefixedRule } from '../../scope/index.js';
import {
  badArgument,
  outsideSubset,
  ScriptError,
  type Address,
  type JobCall,
  type JobReference,
  type JobReply,
  type Portable,
} from '../../script/index.js';
import type { EngineContext } from '../engine-context.js';
import type { ChangeApplier } from './change-applier.js';
import type { Change, StoredValue } from './change.js';
import { javaAncestorsOf } from './java-ancestry.js';
import { CONTEXT, JOB, operationsOf, Prefixes, type Operation, type Surroundings } from './job-operations.js';
import type { LiveSheets } from './live-sheets.js';
import { flattened, mergeEdit, putInPlace } from './merge-edit.js';
import { pathTo } from './path-to.js';
import { settingValue } from './setting-value.js';

const ABSTRACT_NAMES = new Map<unknown, string>([
  [DecideRule, 'DecideRule'],
  [PredicatedRule, 'PredicatedDecideRule'],
  [Processor, 'Processor'],
]);
const ACCESSOR = /^(get|is|set)([A-Z].*)$/;
/** Settings without a per-URI form that are known to be read at each use. */
const READ_AT_EACH_USE = new Set(
  `maxBytesDownload maxDocumentsDownload maxTimeSeconds maxNovelBytes maxNovelUrls maxWarcNovelBytes maxWarcNovelUrls
   groupMaxNovelKb groupMaxNovelUrls runtimeSeconds expirationOperation pauseThresholdMiB monitorPaths monitorConfigPaths
   compress compressionLevel maxFileSizeBytes maxTotalBytesToWrite skipIdenticalDigests startNewFilesOnCheckpoint
   forgetAllButLatest checkpointOnShutdown dumpPendingAtClose comment pauseAtStart surtPrefixes targetSheetNames
   timeoutPerRegexSeconds`.split(/\s+/),
);

/** Heritrix fills these by itself. Here they hold only what a config gives. */
const FILLED_BY_HERITRIX = new Set(['seedListeners', 'availableRobotsPolicies']);

/** Carries out a script's calls on one thread's beans. */
export class JobObjects implements Surroundings {
  readonly #references = new WeakMap<object, JobReference>();
  readonly data = new Map<string, string>();
  launched: EngineContext | undefined = undefined;

  constructor(
    readonly container: Container,
    private readonly applier: ChangeApplier,
    readonly change: (change: Change) => void,
  ) {}

  get sheets(): LiveSheets {
    return this.applier.sheets;
  }

  get main(): EngineContext {
    if (this.launched) return this.launched;
    throw new ScriptError('java.lang.IllegalStateException', 'the job has not been launched');
  }

  /** Changes the setting at a path. Returns a warning if that may have no effect. */
  changeSetting(path: string, operation: 'set' | 'add', value: StoredValue): string | undefined {
    this.change({ path, operation, value });
    const { setting, name } = this.container.targetOf(path);
    const isReadLater = setting.kind !== 'setting' || READ_AT_EACH_USE.has(name) || this.launched === undefined;
    if (isReadLater && setting.kind !== 'ignored') return undefined;
    const warning =
      setting.kind === 'ignored'
        ? `${path} has no meaning here. ${setting.doc}`
        : `${path} was changed, but its bean may read it only at launch. If so, set it in the config and continue the crawl.`;
    this.launched?.log('WARNING', warning);
    return warning;
  }

  /** Undefined if only main can answer. */
  read(call: JobCall, overlay?: Overlay): JobReply | undefined {
    if (call.address.kind === 'sheet') return undefined;
    const operation = operationsOf(this.#objectAt(call.address))[call.method];
    return (operation ? operation.place === 'anywhere' : /^(get|is)/.test(call.method))
      ? this.callNow(call, overlay)
      : undefined;
  }

  callNow(call: JobCall, overlay?: Overlay): JobReply {
    try {
      return { value: this.portable(this.#perform(call, false, overlay)) };
    } catch (error) {
      return failed(error);
    }
  }

  /** Also for the calls that go through every queue. */
  async callAtLength(call: JobCall): Promise<JobReply> {
    try {
      return { value: this.portable(await this.#perform(call, true)) };
    } catch (error) {
      return failed(error);
    }
  }

  referenceTo(object: object): JobReference {
    let reference = this.#references.get(object);
    if (reference) return reference;
    const accessors = [...settingsOf(object)]
      .flatMap(([name, { options, type }]) =>
        [name, ...(options.aliases ?? [])].map((each) => [each, type.name] as const),
      )
      .flatMap(([name, type]) =>
        (type === 'boolean' ? ['get', 'set', 'is'] : ['get', 'set']).map(
          (verb) => verb + name[0]!.toUpperCase() + name.slice(1),
        ),
      );
    const methods = [...Object.keys(operationsOf(object)), ...accessors];
    reference = { is: 'object', address: this.#addressOf(object), classNames: javaClassesOf(object), methods };
    this.#references.set(object, reference);
    return reference;
  }

  stored(value: Portable | undefined): StoredValue {
    if (value === undefined) throw badArgument('an argument is missing');
    if (typeof value !== 'object' || value === null) return value;
    if (Array.isArray(value)) return value.map((item) => this.stored(item));
    if (value instanceof Map) return { entries: [...value].map(([key, item]) => [key, this.stored(item)]) };
    if (value.is === 'object') return this.applier.stored(this.#objectAt(value.address));
    return flattened(value) as StoredValue;
  }

  #perform({ address, method, args }: JobCall, mayWait: boolean, overlay?: Overlay): unknown {
    if (method === 'mergeInto') return this.#merge(address, args);
    const object = this.#objectAt(address);
    const operation: Operation | undefined = operationsOf(object)[method];
    if (operation?.place === 'operator' && !mayWait)
      throw outsideSubset(`${method}() in a processor or rule`, undefined, 'use an action script');
    if (operation) return operation.run(object as never, args, this, mayWait);
    const [, verb, property] = method === 'addTo' ? [method, 'add', args.shift() as string] : ACCESSOR.exec(method)!;
    const target = findTarget(object, property!);
    if (verb === 'get' || verb === 'is') {
      if (FILLED_BY_HERITRIX.has(target.name) && !target.setting.isSet) throw outsideSubset(`reading ${target.name}`);
      return settingValue(target.setting, overlay?.values.get(target.setting), readTarget(target));
    }
    const path = `${pathTo(object, this.container)}.${target.name}`;
    this.changeSetting(path, verb === 'add' ? 'add' : 'set', this.stored(args[0]));
    return null;
  }

  /** Done here in one step, since the script's copy may lack what it or another toe has changed since. */
  #merge(address: Address, [property, before, after, place]: Portable[]): unknown {
    const access = (verb: string, ...args: Portable[]): unknown =>
      this.#perform({ address, method: verb + (property as string), args }, false);
    const current = flattened(this.portable(access('get')));
    const placed = place && putInPlace(current, before as Portable[], after as Portable[], place as [number, number]);
    return access('set', placed ?? mergeEdit(current, before!, after!));
  }

  #objectAt(address: Address): object {
    switch (address.kind) {
      case 'context':
        return CONTEXT;
      case 'job':
        return JOB;
      case 'sheet':
        return this.sheets.ensure(address.name);
      case 'bean':
        return this.container.beans[address.id]!;
      case 'prefixes':
        return new Prefixes(this.container.beans[address.id] as SurtPrefixedRule);
    }
  }

  #addressOf(object: object): Address {
    if (object === CONTEXT || object === JOB) return { kind: object === JOB ? 'job' : 'context' };
    if (object instanceof Sheet) return { kind: 'sheet', name: object.name };
    const id = this.container.beans.indexOf(object instanceof Prefixes ? object.rule : object);
    if (id < 0) throw outsideSubset(`a value of class ${classNameOf(object)}`);
    return { kind: object instanceof Prefixes ? 'prefixes' : 'bean', id };
  }

  portable(value: unknown): Portable {
    if (value === undefined || value === null) return null;
    if (typeof value === 'bigint') return Number(value);
    if (typeof value !== 'object') return value as Portable;
    if (isPatternList(value)) return { is: 'patterns', texts: value.map(({ source }) => source) };
    if (Array.isArray(value) || value instanceof Set)
      return Array.from(value as Iterable<unknown>, (item) => this.portable(item));
    if (value instanceof Map)
      return new Map([...(value as Map<string, unknown>)].map(([key, item]) => [key, this.portable(item)]));
    if (value instanceof JavaPattern) return { is: 'pattern', text: value.source };
    return 'is' in value ? (value as Portable) : this.referenceTo(value);
  }
}

const isPatternList = (value: object): value is JavaPattern[] =>
  Array.isArray(value) && value.length > 0 && value.every((item) => item instanceof JavaPattern);

function javaClassesOf(object: object): string[] {
  if (object === CONTEXT) return ['org.archive.spring.PathSharingContext'];
  if (object === JOB) return ['org.archive.crawler.framework.CrawlJob'];
  if (object instanceof Prefixes) return ['org.archive.util.SurtPrefixSet'];
  const names = [classNameOf(object)];
  for (let type: unknown = object.constructor; type; type = Object.getPrototypeOf(type)) {
    const own = [...classNamesOf(type), ABSTRACT_NAMES.get(type) ?? ''];
    // One class may stand for several of Heritrix's, and then descends as the one that it calls itself.
    const ancestors = javaAncestorsOf(simpleName(own[0]!));
    names.push(...own, ...ancestors);
    // A plug-in's class descends as the first one of Heritrix's that it extends.
    if (ancestors.length > 0) break;
  }
  return [...new Set(names.filter(Boolean))];
}

function failed(error: unknown): JobReply {
  const { name, reason } = ScriptError.from(error);
  return { failure: [name, reason] };
}
