import { configure, findTarget, PerUri, Sheet, ValueError, type Container } from '../../container/index.js';
import { SheetOverlaysManager } from '../../scope/index.js';
import { settingValue } from './setting-value.js';

/** Patterns here, but text in Heritrix. */
const REGEX_AS_TEXT = /\.(blockByRegex|allowByRegex|reducePrefixRegex|uriRegex|stripRegex)$/;

/** Changes one thread's sheets and their associations. */
export class LiveSheets {
  #found: SheetOverlaysManager | undefined;

  constructor(private readonly container: Container) {}

  get byName(): ReadonlyMap<string, Sheet> {
    return this.#manager.index.sheets;
  }

  get namesByPrefix(): Map<string, readonly string[]> {
    return new Map([...this.#manager.index.namesByPrefix].sort(([a], [b]) => (a < b ? -1 : 1)));
  }

  isAssociated(name: string, prefix: string): boolean {
    return this.#manager.index.namesByPrefix.get(prefix)?.includes(name) ?? false;
  }

  /** A sheet's values, each of its setting's type. A config gives them all as text. */
  valuesOf(name: string): Map<string, unknown> {
    const sheet = this.byName.get(name);
    const values = new Map<string, unknown>(sheet?.map.value);
    for (const [key, raw] of values) {
      const value = this.#valueIn(sheet!, key, raw);
      if (value !== undefined && value !== null && !REGEX_AS_TEXT.test(key)) values.set(key, value);
    }
    return values;
  }

  /** Throws if a sheet cannot take the value. */
  check(key: string, raw: unknown): void {
    this.#settingAt(key).convert(raw);
  }

  overlay(name: string, key: string, raw: unknown): void {
    const setting = this.#settingAt(key);
    setting.convert(raw);
    const sheet = this.ensure(name).put(setting, raw);
    sheet.map.fill(new Map(sheet.map.value).set(key, raw));
  }

  removeOverlay(name: string, key: string): void {
    const sheet = this.byName.get(name);
    if (!sheet?.map.value.has(key)) return;
    sheet.remove(this.#settingAt(key));
    sheet.map.fill(new Map([...sheet.map.value].filter(([each]) => each !== key)));
  }

  associate(name: string, prefix: string): void {
    this.#manager.edit((index) => index.associate(prefix, [name]));
  }

  dissociate(name: string, prefix: string): void {
    this.#manager.edit((index) => index.dissociate(prefix, name));
  }

  /** The sheet of that name. One that is made here has no effect until it has values. */
  ensure(name: string): Sheet {
    const known = this.byName.get(name);
    if (known) return known;
    const sheet = configure(new Sheet(), { name });
    this.#manager.edit((index) => index.addSheet(sheet));
    return sheet;
  }

  reindex(): void {
    this.#manager.reindex();
  }

  get #manager(): SheetOverlaysManager {
    return (this.#found ??= this.container.ofType(SheetOverlaysManager)[0]!);
  }

  /** Undefined for a key that the sheet does not apply, of which loading the config has warned. */
  #valueIn({ values }: Sheet, key: string, raw: unknown): unknown {
    try {
      const setting = this.#settingAt(key);
      const value = values.get(setting);
      return value === undefined ? undefined : settingValue(setting, value, raw);
    } catch (error) {
      if (error instanceof ValueError) return undefined;
      throw error;
    }
  }

  #settingAt(key: string): PerUri<unknown> {
    const [, beanName = key, rest = ''] = /^([^.]+)\.(.+)$/.exec(key) ?? [];
    const bean = this.container.get(beanName);
    if (bean === undefined) throw new ValueError(`${key}: there is no bean named "${beanName}"`);
    const { setting, keys } = findTarget(bean, rest);
    if (setting instanceof PerUri && keys.length === 0) return setting as PerUri<unknown>;
    throw new ValueError(`${key} cannot differ between URIs, so a sheet cannot set it`);
  }
}
