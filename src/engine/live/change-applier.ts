import { ConfigPath, settingsOf, ValueError, type Container } from '../../container/index.js';
import { CrawlController, DecideRule, Improvements, Processor } from '../../crawl/index.js';
import { SurtPrefixedRule } from '../../scope/index.js';
import { REMOVED, type Change, type StoredBean, type StoredValue } from './change.js';
import { ConfiguredBeans } from './configured-beans.js';
import { LiveSheets } from './live-sheets.js';
import { findPathTo, pathTo } from './path-to.js';

/** These shape what a bean builds when it starts. */
const READ_AT_LAUNCH =
  /^(engineName|scriptSource|seedsAsSurtPrefixes|logToFile|recoveryLogEnabled|precedenceFloor|textSource|surtsSource|dedup|cdxjIndex|warc11)$/;

/** Applies changes to one thread's beans. A change at fault throws and changes nothing. */
export class ChangeApplier {
  readonly sheets: LiveSheets;
  #configuredBeans: ConfiguredBeans | undefined;

  constructor(private readonly container: Container) {
    this.sheets = new LiveSheets(container);
  }

  apply(change: Change): void {
    this.#configured();
    const { path } = change;
    switch (change.operation) {
      case 'set':
        return this.#set(path, this.#raw(change.value));
      case 'add':
        return this.#set(path, this.#itemsAt(path).concat(this.#raw(change.value)));
      case 'addPrefix':
        return this.#addPrefix(path, change.value);
      case 'overlay':
        return this.sheets.overlay(path, change.value[0], this.#raw(change.value[1]));
      case 'removeOverlay':
        return this.sheets.removeOverlay(path, change.value);
      case 'associate':
        return this.sheets.associate(path, change.value);
      case 'dissociate':
        return this.sheets.dissociate(path, change.value);
    }
  }

  stored(bean: object): StoredBean {
    const key = this.#configured().keyOf(bean);
    if (key === undefined) return { bean: pathTo(bean, this.container) };
    return { bean: findPathTo(bean, this.container) ?? REMOVED + this.container.labelOf(bean), key };
  }

  /** For a change that is applied a second time: items that a list has already are not added again. */
  whatIsLeftOf(change: Change): Change {
    if (change.operation !== 'add' || !Array.isArray(change.value)) return change;
    const present = new Set(this.#itemsAt(change.path));
    return { ...change, value: change.value.filter((item) => !present.has(this.#raw(item))) };
  }

  /** Most crawls have no change, so this waits for the first. */
  #configured(): ConfiguredBeans {
    return (this.#configuredBeans ??= new ConfiguredBeans(this.container));
  }

  #itemsAt(path: string): unknown[] {
    const items = this.container.read(path) ?? [];
    return Array.isArray(items) ? items : [items];
  }

  #set(path: string, raw: unknown): void {
    const { bean, name, setting } = this.container.targetOf(path);
    const isPath = bean instanceof ConfigPath || [...setting.beans].some((held) => held instanceof ConfigPath);
    const isFixed = bean instanceof CrawlController ? name !== 'pauseAtStart' : READ_AT_LAUNCH.test(name);
    if (isPath || isFixed || setting.kind === 'autowired')
      throw new ValueError(`${path} cannot change while the crawl runs`);
    this.container.assign(path, raw);
    if (bean instanceof Improvements) bean.forget();
    if (!(bean instanceof Processor || bean instanceof DecideRule)) this.#renewListsOf(bean);
    this.sheets.reindex();
  }

  /** Answers that are cached for a URI, such as its canonical form, hold for as long as the list of rules is the same object. */
  #renewListsOf(changed: object): void {
    for (const bean of this.container.beans) {
      for (const setting of settingsOf(bean).values()) {
        if (setting.beans.has(changed) && Array.isArray(setting.raw)) setting.fill(setting.raw);
      }
    }
  }

  #addPrefix(path: string, prefix: string): void {
    const rule = this.#raw({ bean: path });
    if (!(rule instanceof SurtPrefixedRule)) throw new ValueError(`${path} has no SURT prefixes`);
    rule.oneMorePrefix.receive(prefix);
  }

  #raw(value: StoredValue): unknown {
    if (typeof value !== 'object' || value === null) return value;
    if (Array.isArray(value)) return value.map((item) => this.#raw(item));
    if ('entries' in value) return new Map(value.entries.map(([key, item]) => [key, this.#raw(item)]));
    if (value.key === undefined) return this.container.get(value.bean) ?? this.container.read(value.bean);
    const bean = this.#configured().withKey(value.key);
    if (bean === undefined) throw new ValueError(`the bean that was ${value.bean} is not found`);
    return bean;
  }
}
