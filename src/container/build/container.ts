import { classNameOf, type BeanType } from '../declare/bean.js';
import { settingsOf } from '../declare/declaration.js';
import { ConfigPath, type Output } from '../paths/config-path.js';
import { ConfigError, inOrder, problemOf, ValueError, type Origin, type Problem } from '../problem.js';
import { findTarget, readTarget, type Target } from '../property-path.js';
import { Sheet } from '../sheets/sheet.js';
import { FAULTY, type BeanRecord } from './bean-record.js';
import { primeSheet } from './prime-sheet.js';
import { startOrder } from './start-order.js';
import type { Wiring } from './wiring.js';

/** The wired beans of one job on one thread. */
export class Container {
  private readonly ordered: object[];
  /** How many beans were wired when `ordered` was last brought up to date. */
  private wiredCount: number;

  constructor(
    private readonly wiring: Wiring,
    ordered: readonly BeanRecord[],
  ) {
    this.ordered = ordered.map(({ instance }) => instance!);
    this.wiredCount = wiring.wiredCount;
  }

  /**
   * Every bean, inner and default ones too, each after those that it depends on as far as cycles allow.
   * The order is the same on every thread, so an index identifies a bean. Live changes only add to the end.
   */
  get beans(): readonly object[] {
    return this.ordered;
  }

  get jobDir(): string {
    return this.wiring.model.jobDir;
  }

  /** Warnings, and settings that have no meaning here. */
  get notes(): readonly Problem[] {
    return inOrder(this.wiring.findings.notes, this.wiring.model.files);
  }

  /** The names of the top-level beans, in the order of the config. */
  get names(): string[] {
    const inUse = new Set<unknown>(this.ordered);
    return [...this.wiring.topLevel].flatMap(([name, { instance }]) => (inUse.has(instance) ? [name] : []));
  }

  /** The top-level bean with this name or alias. */
  get(name: string): unknown {
    const record = this.wiring.find(name);
    return record?.state === 'wired' && record.value !== FAULTY ? record.value : undefined;
  }

  /** Every bean of a class, inner ones too, in the order of `beans`. */
  ofType<T>(type: BeanType<T>): T[] {
    return this.ordered.filter((bean) => bean instanceof type) as T[];
  }

  /** A bean's name in the config, or the one generated for it. */
  nameOf(bean: object): string {
    return this.wiring.records.get(bean)?.name ?? classNameOf(bean);
  }

  /** The name to show to a user: for an inner bean the path to it, such as `scope.rules[2]`. */
  labelOf(bean: object): string {
    return this.wiring.records.get(bean)?.label ?? classNameOf(bean);
  }

  /** Where a bean is defined. For a default bean, that is where its owner is. */
  originOf(bean: object): Origin {
    return this.wiring.records.get(bean)?.origin ?? { file: this.wiring.model.file, line: 0 };
  }

  isTopLevel(bean: object): boolean {
    return this.wiring.topLevel.get(this.nameOf(bean))?.instance === bean;
  }

  /** Gives `${launchId}` its value in every path. */
  setLaunchId(id: string): void {
    this.wiring.paths.launchId = id;
  }

  /** Keeps each kind of output within a folder, whatever paths the config names. */
  confineOutputs(fences: Readonly<Record<Output, string>>): void {
    this.wiring.paths.fences = fences;
  }

  /** Tells of each file that a `ConfigFile` starts to read. Heritrix copies those into the launch folder. */
  onFileRead(listener: (file: string) => void): void {
    this.wiring.paths.onRead = listener;
  }

  /** Every path that a bean's setting holds, under a key such as `warcWriter.storePaths[0]`. */
  configPaths(): Map<string, ConfigPath> {
    const paths = new Map<string, ConfigPath>();
    for (const bean of this.ordered) {
      for (const [name, setting] of settingsOf(bean)) {
        const isList = /^(optional )?(list|set) of /.test(setting.type.name);
        const base = setting.options.under?.peek();
        [...setting.beans].forEach((held, index) => {
          if (!(held instanceof ConfigPath)) return;
          const key = `${this.labelOf(bean)}.${name}${isList ? `[${index}]` : ''}`;
          paths.set(key, base instanceof ConfigPath ? held.under(base) : held);
        });
      }
    }
    return paths;
  }

  /** The setting at a path, and its bean. A path at fault throws a `ConfigError`. */
  targetOf(path: string): Target {
    return this.at(path, { file: path, line: 0 }, (target) => target);
  }

  /** The value at a path such as `scope.rules[2].maxHops`, in config form. */
  read(path: string): unknown {
    return this.at(path, { file: path, line: 0 }, (target) => {
      const value = readTarget(target);
      return typeof value === 'bigint' ? Number(value) : value;
    });
  }

  /** Changes a setting of a running job. A value at fault throws a `ConfigError` and changes nothing. */
  assign(path: string, value: unknown, origin: Origin = { file: 'live change', line: 0 }): void {
    const { wiring } = this;
    const { problems } = wiring.findings;
    this.at(path, origin, (target, owner) => {
      const { setting, bean } = target;
      const restore = setting.snapshot();
      wiring.assign(owner, target, value, origin);
      if (bean instanceof Sheet) primeSheet(bean, wiring);
      if (problems.length === 0) return;
      const found = problems.splice(0);
      restore();
      if (bean instanceof Sheet) primeSheet(bean, wiring);
      throw new ConfigError(found);
    });
    if (this.wiredCount === wiring.wiredCount) return;
    this.wiredCount = wiring.wiredCount;
    const known = new Set(this.ordered);
    for (const { instance } of startOrder(wiring)) if (!known.has(instance!)) this.ordered.push(instance!);
  }

  private at<T>(path: string, origin: Origin, action: (target: Target, owner: BeanRecord) => T): T {
    try {
      const [, name, rest] = /^([^.]+)\.(.+)$/.exec(path) ?? [];
      if (name === undefined || rest === undefined)
        throw new ValueError('the path does not name a bean and a property');
      return action(findTarget(this.wiring.require(name, name), rest), this.wiring.requireRecord(name));
    } catch (error) {
      throw error instanceof ConfigError ? error : new ConfigError([problemOf(error, origin, undefined, path)]);
    }
  }
}
