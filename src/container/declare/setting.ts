import { isDeepStrictEqual } from 'node:util';
import { ValueError, type Origin } from '../problem.js';
import { describeRaw, type ValueType } from '../values/value-type.js';
import { Declaration, type Default, type SettingOptions } from './declaration.js';

/** A setting with one value for the whole crawl. */
export class Setting<T> extends Declaration<T> {
  get value(): T {
    return this.current;
  }
}

export function setting<T>(type: ValueType<T>, initial: Default, doc: string, options?: SettingOptions<T>): Setting<T> {
  return new Setting('setting', type, initial, doc, options);
}

/** A setting that has no meaning here. It loads, and a config that sets it gets a note with the reason. */
export function ignored<T>(
  type: ValueType<T>,
  initial: Default,
  reason: string,
  options?: SettingOptions<T>,
): Setting<T> {
  return new Setting('ignored', type, initial, reason, options);
}

class Twin<T> extends Setting<T> {
  constructor(
    private readonly original: Declaration<T>,
    doc: string,
  ) {
    super('setting', original.type, original.rawDefault as Default, doc);
    // Scripts read this form.
    Object.defineProperty(this, 'raw', { get: () => original.raw, set: () => {} });
  }

  override get value(): T {
    return this.peek();
  }

  override peek(): T {
    return this.original.peek();
  }

  override assign(raw: unknown, origin?: Origin): void {
    super.assign(raw, origin);
    this.original.fill(raw);
  }
}

/** A second property for a setting's value. The later of the two wins, and a sheet can override only the original. */
export const twinOf = <T>(original: Declaration<T>, doc: string): Setting<T> => new Twin(original, doc);

class Unsupported<T> extends Setting<T> {
  override convert(raw: unknown, beans?: Set<object>): T {
    const value = super.convert(raw, beans);
    if (isDeepStrictEqual(value, this.current)) return value;
    throw new ValueError(`${describeRaw(raw)} is not supported`, this.doc);
  }
}

/** A setting of which only the default works. Any other value stops the job with the remedy. */
export function unsupported<T>(
  type: ValueType<T>,
  initial: Default,
  remedy: string,
  options?: SettingOptions<T>,
): Setting<T> {
  return new Unsupported('unsupported', type, initial, remedy, options);
}
