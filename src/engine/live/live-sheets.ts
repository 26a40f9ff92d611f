import { configure, findTarget, PerUri, Sheet, ValueError, type Container } from '../../container/index.js';
import { SheetOverlaysManager, SurtSheetAssociation } from '../../scope/index.js';

/** Changes one thread's sheets and their associations. */
export class LiveSheets {
  constructor(private readonly container: Container) {}

  get byName(): ReadonlyMap<string, Sheet> {
    const { sheetsByName, sheets } = this.#manager;
    return sheetsByName.isSet ? sheetsByName.value : new Map(sheets.value.map((sheet) => [sheet.name, sheet]));
  }

  get namesByPrefix(): Map<string, string[]> {
    const names = new Map<string, string[]>();
    for (const { surtPrefixes, targetSheetNames } of this.#manager.surtAssociations.value) {
      for (const prefix of surtPrefixes.value)
        names.set(prefix, [...(names.get(prefix) ?? []), ...targetSheetNames.value]);
    }
    return new Map([...names].sort(([a], [b]) => (a < b ? -1 : 1)));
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
    this.#setAssociations([...this.#manager.surtAssociations.value, association([prefix], [name])]);
  }

  dissociate(name: string, prefix: string): void {
    const all = this.#manager.surtAssociations.value;
    const at = all.findIndex(
      (each) => each.surtPrefixes.value.includes(prefix) && each.targetSheetNames.value.includes(name),
    );
    if (at < 0) return;
    const [prefixes, names] = [all[at]!.surtPrefixes.value, all[at]!.targetSheetNames.value];
    const others = association(prefixes.toSpliced(prefixes.indexOf(prefix), 1), names);
    this.#setAssociations(all.toSpliced(at, 1, others, association([prefix], names.toSpliced(names.indexOf(name), 1))));
  }

  /** The sheet of that name. One that is made here has no effect until it has values. */
  ensure(name: string): Sheet {
    const known = this.byName.get(name);
    if (known) return known;
    const sheet = configure(new Sheet(), { name });
    this.#manager.sheetsByName.assign(new Map(this.byName).set(name, sheet));
    this.reindex();
    return sheet;
  }

  reindex(): void {
    this.#manager.reindex();
  }

  get #manager(): SheetOverlaysManager {
    return this.container.ofType(SheetOverlaysManager)[0]!;
  }

  #setAssociations(associations: SurtSheetAssociation[]): void {
    this.#manager.surtAssociations.fill(associations);
    this.reindex();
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

const association = (surtPrefixes: string[], targetSheetNames: string[]): SurtSheetAssociation =>
  configure(new SurtSheetAssociation(), { surtPrefixes, targetSheetNames });
