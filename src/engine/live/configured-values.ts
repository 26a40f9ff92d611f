import { createHash } from 'node:crypto';
import { classNameOf, readTarget, type Container } from '../../container/index.js';
import type { Change } from './change.js';
import type { LiveSheets } from './live-sheets.js';

/** Digests of what the config says where changes replace it, so that a later launch can tell that it was edited there. */
export class ConfiguredValues {
  /** By setting, since many paths lead to one, or by the name of a sheet's entry. */
  readonly #digests = new Map<object | string, string>();

  constructor(
    private readonly container: Container,
    private readonly sheets: LiveSheets,
  ) {}

  /** Call it before each change is applied. Undefined for one that concerns no value. */
  digestUnder(change: Change): string | undefined {
    const entry = sheetEntryOf(change);
    if (entry !== undefined)
      return this.#first(placeOf(change), () => this.sheets.byName.get(change.path)?.map.value.get(entry));
    if (change.operation !== 'set' && change.operation !== 'add') return undefined;
    const { bean, name, setting } = this.container.targetOf(change.path);
    // With the bean's class, since a place in an edited list may now hold another bean.
    return this.#first(setting, () => [bean, readTarget({ bean, name, setting, keys: [] })]);
  }

  #first(key: object | string, read: () => unknown): string {
    const digest = this.#digests.get(key) ?? createHash('sha1').update(textOf(read())).digest('base64');
    this.#digests.set(key, digest);
    return digest;
  }
}

/** Equal for changes to the same value. */
export const placeOf = (change: Change): string => JSON.stringify([change.path, sheetEntryOf(change)]);

function sheetEntryOf({ operation, value }: Change): string | undefined {
  return operation === 'overlay' ? value[0] : operation === 'removeOverlay' ? value : undefined;
}

function textOf(value: unknown): string {
  if (typeof value !== 'object' || value === null) return JSON.stringify(String(value));
  const isCollection = Array.isArray(value) || value instanceof Set || value instanceof Map;
  return isCollection ? `[${Array.from(value as Iterable<unknown>, textOf).join()}]` : classNameOf(value);
}
