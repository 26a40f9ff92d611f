import { isDeepStrictEqual } from 'node:util';
import { ValueError } from '../problem.js';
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
