import { ValueError, type Container, type Overlay } from '../../container/index.js';
import { Broadcast, Query, type LifeCycle, type MainContext } from '../../crawl/index.js';
import { ScriptedProcessor, ScriptedRule, type JobCall, type JobGateway, type JobReply } from '../../script/index.js';
import type { Table } from '../../store/index.js';
import type { EngineContext } from '../engine-context.js';
import { ChangeApplier } from './change-applier.js';
import { addsBack, type Change } from './change.js';
import { ConfiguredValues, placeOf } from './configured-values.js';
import { JobObjects } from './job-objects.js';
import { ListPlaces, type Mark } from './list-places.js';

const MAX_LOGGED_CHARACTERS = 500;
export const SECRET = /passw|passphrase|secret|formItems|amqpUri/i;

/** What the config held where a change was made. A release may have stored neither. */
interface Backdrop {
  /** A digest of the value. A change that only adds has none, and holds whatever that is now. */
  configured?: string | undefined;
  marks?: Mark[] | undefined;
}
type LoggedChange = Change & Backdrop;

/**
 * The log of the changes to a running job. Each is applied on main, committed with the launch's state, sent to every
 * worker, and applied again when the launch is continued, unless the config has been edited in that place since.
 * Every job has one, and it starts after the job's own beans.
 */
export class LiveChanges implements LifeCycle, JobGateway {
  readonly changed = new Broadcast<Change>((change) => this.#applier.apply(change));
  readonly called = new Query((call: JobCall): JobReply => this.objects.callNow(call));
  /** In a cluster: tells the other nodes of a change that was made here. */
  share: ((change: Change) => void) | undefined = undefined;
  #objects!: JobObjects;
  #applier!: ChangeApplier;
  #configured!: ConfiguredValues;
  #places!: ListPlaces;
  /** Noted as each is applied, since its path may lead elsewhere by the time that it is stored. */
  readonly #backdrops = new WeakMap<Change, Backdrop>();
  #main: MainContext | undefined;
  /** Made on a job that is built, but not launched. */
  readonly #early: Change[] = [];
  /** The shared changes that have yet to come back, since anything was last adopted. */
  readonly #underWay: string[] = [];
  #log!: Table<LoggedChange>;
  #count = 0;

  get objects(): JobObjects {
    return this.#objects;
  }

  attach(container: Container): void {
    this.#applier = new ChangeApplier(container);
    this.#configured = new ConfiguredValues(container, this.#applier.sheets);
    this.#places = new ListPlaces(container);
    this.#objects = new JobObjects(container, this.#applier, (change) => this.make(change));
    for (const bean of [...container.ofType(ScriptedProcessor), ...container.ofType(ScriptedRule)]) {
      bean.script.connect(this, () => this.#objects.referenceTo(bean));
    }
  }

  async startOnMain(main: MainContext): Promise<void> {
    this.#main = main;
    this.#log = main.state.table('live');
    this.#objects.launched = main as EngineContext;
    for (const change of this.#early) this.changed.wire?.broadcast?.(this.changed.id, change);
    if (main.resumed) await this.#replay(main);
    for (const change of this.#early) {
      // They are newer than those that were replayed, and so must win.
      if (main.resumed) this.#spread(this.#applier.whatIsLeftOf(change));
      this.#record(change, main);
    }
  }

  async #replay(main: MainContext): Promise<void> {
    const droppedPaths = new Set<string>();
    const restsOnDropped = ({ path, value }: Change) =>
      [...droppedPaths].some((outer) => path.startsWith(`${outer}[`) || (path === outer && addsBack(value)));
    for (const [key, { configured, marks, ...logged }] of await this.#earlierChanges()) {
      this.#count = Number(key) + 1;
      try {
        const change = marks ? this.#places.follow(logged, marks) : logged;
        if (restsOnDropped(change) || this.#isEditedSince(change, configured)) {
          this.#log.delete(key);
          if (change.operation === 'set') droppedPaths.add(change.path);
          main.log(
            'WARNING',
            `The earlier change ${describe(change)} gives way to the config, which was edited there.`,
          );
          continue;
        }
        this.#spread(change);
        // Its place or its peers may be other ones now.
        if (marks) this.#store(key, change);
        main.log('INFO', `Still changed: ${describe(change)}`);
      } catch (error) {
        main.log(
          'WARNING',
          `The earlier change ${describe(logged)} no longer fits the job: ${(error as Error).message}`,
        );
      }
    }
  }

  #isEditedSince(change: Change, configured: string | undefined): boolean {
    return configured !== undefined && configured !== this.#configured.digestUnder(change);
  }

  /** A change that a later one has replaced shares its fate, and must not come back in its stead. */
  async #earlierChanges(): Promise<[key: string, change: LoggedChange][]> {
    const entries: [string, LoggedChange][] = [];
    for await (const [key, change] of this.#log.entries()) entries.push([key, { ...change }]);
    const laterDigests = new Map<string, string | undefined>();
    for (const [, change] of entries.toReversed())
      laterDigests.set(placeOf(change), (change.configured ??= laterDigests.get(placeOf(change))));
    return entries;
  }

  /** On main. A change at fault throws, and leaves no trace. */
  make(change: Change): void {
    if (this.#main?.control.state === 'FINISHED') throw new ValueError('the crawl has ended');
    if (this.#main) {
      this.#spread(change);
      if (this.share) {
        const shared = { ...change, marks: this.#backdrops.get(change)!.marks };
        this.share(shared);
        this.#underWay.push(JSON.stringify(shared));
      }
      return this.#record(change, this.#main);
    }
    if (change.operation === 'addPrefix') throw new ValueError('SURT prefixes can be added only after the launch');
    this.#apply(change);
    this.#early.push(change);
  }

  /**
   * A change from a cluster's log. A node's own is applied again if another came between, so that all nodes end with
   * the log's last word. Its later changes may have moved the bean by then.
   */
  adopt(shared: LoggedChange, isOwn: boolean): void {
    if (isOwn && this.#underWay[0] === JSON.stringify(shared)) return void this.#underWay.shift();
    this.#underWay.length = 0;
    const { marks, ...change } = shared;
    if (isOwn && change.operation === 'addPrefix') return;
    const main = this.#main!;
    try {
      // An own change that came back before this one may have taken its items out again.
      const left = isOwn ? this.#applier.whatIsLeftOf(marks ? this.#places.follow(change, marks) : change) : change;
      if (left.operation === 'add' && Array.isArray(left.value) && left.value.length === 0) return;
      this.#spread(left);
      if (isOwn) this.#keep(left);
      else this.#record(change, main);
    } catch (error) {
      if (!isOwn) main.log('SEVERE', `Another node's change ${describe(change)} failed: ${(error as Error).message}`);
    }
  }

  /** For the scripts of beans. A thread reads settings from its own copy, and asks main for the rest. */
  call(call: JobCall, overlay?: Overlay): JobReply {
    return this.#objects.read(call, overlay) ?? this.called.askNow(call);
  }

  #keep(change: Change): void {
    this.#store(String(this.#count++).padStart(10, '0'), change);
  }

  #store(key: string, change: Change): void {
    const { configured, marks } = this.#backdrops.get(change)!;
    this.#log.put(key, { ...change, marks, configured: change.operation === 'add' ? undefined : configured });
  }

  #record(change: Change, main: MainContext): void {
    this.#keep(change);
    main.log('INFO', `Changed: ${describe(change)}`);
  }

  #apply(change: Change): void {
    const marks = this.#places.marksAlong(change);
    this.#backdrops.set(change, { marks, configured: this.#configured.digestUnder(change) });
    this.#applier.apply(change);
  }

  #spread(change: Change): void {
    this.#apply(change);
    this.changed.wire?.broadcast?.(this.changed.id, change);
  }
}

function describe({ path, operation, value }: Change): string {
  const isSecret = SECRET.test(operation === 'overlay' ? value[0] : path);
  const shown = !isSecret ? value : operation === 'overlay' ? [value[0], '***'] : '***';
  const withoutKeys = (name: string, part: unknown): unknown => (name === 'key' ? undefined : part);
  return JSON.stringify([path, operation, shown], withoutKeys).slice(0, MAX_LOGGED_CHARACTERS);
}
