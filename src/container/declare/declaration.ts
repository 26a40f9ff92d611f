import { ValueError, type Origin } from '../problem.js';
import { convertHolding, type RawValue, type ValueType } from '../values/value-type.js';
import { classNamesOf } from './bean.js';

export interface SettingOptions<T> {
  /** Other names that a config may use. */
  readonly aliases?: readonly string[];
  /** The name in a config, where the field cannot have it. */
  readonly property?: string;
  /** A config that defines the bean must set it. */
  readonly required?: boolean;
  /** False if spaces around the text do no harm, so that they need no warning. */
  readonly keepsSpaces?: boolean;
  /** For paths that the bean takes `under` another of its paths: the setting that holds that one. */
  readonly under?: Declaration;
  readonly min?: number;
  readonly max?: number;
  /** Says what is wrong with a configured value. Defaults are not checked. */
  readonly check?: (value: T) => string | undefined;
}

/** A value in config form, or a function that makes one. */
export type Default = RawValue | (() => RawValue);

export type SettingKind = 'setting' | 'perUri' | 'autowired' | 'ignored' | 'unsupported';

/** Shared, since a config may have a hundred thousand settings. */
const NO_BEANS: ReadonlySet<object> = new Set();
const NO_OPTIONS = {};

/** What every kind of setting has: a type, a default, a description and a current value. */
export abstract class Declaration<T = unknown> {
  protected current: T;
  /** The current value in config form. */
  raw: unknown;
  readonly rawDefault: unknown;
  /** The beans inside the current value. */
  beans: ReadonlySet<object>;
  /** Whether the config set it. */
  isSet = false;
  origin: Origin | undefined = undefined;
  readonly options: SettingOptions<never>;

  constructor(
    readonly kind: SettingKind,
    readonly type: ValueType<T>,
    initial: Default,
    readonly doc: string,
    options: SettingOptions<T> = NO_OPTIONS,
  ) {
    this.options = options;
    this.raw = this.rawDefault = typeof initial === 'function' ? (initial as () => unknown)() : initial;
    const beans = beansIn(this.raw);
    this.current = kind === 'autowired' ? (undefined as T) : convertHolding(type, this.raw, beans);
    this.beans = beans.size > 0 ? beans : NO_BEANS;
  }

  /** The value without overlays, for the container. Beans read `.value` or `.for(uri)`. */
  peek(): T {
    return this.current;
  }

  /** Converts and checks a value without keeping it. */
  convert(raw: unknown, beans = new Set<object>()): T {
    const value = convertHolding(this.type, raw, beans);
    const { min, max, check } = this.options;
    if (typeof value === 'number') {
      if (min !== undefined && !(value >= min)) throw new ValueError(`${value} is too small`, `Use ${min} or more.`);
      if (max !== undefined && !(value <= max)) throw new ValueError(`${value} is too large`, `Use ${max} or less.`);
    }
    const fault = check?.(value as never);
    if (fault !== undefined) throw new ValueError(fault);
    return value;
  }

  assign(raw: unknown, origin?: Origin): void {
    this.fill(raw);
    this.isSet = true;
    this.origin = origin;
  }

  /** A function that brings back the present value. */
  snapshot(): () => void {
    const { current, raw, beans, isSet, origin } = this;
    return () => void Object.assign(this, { current, raw, beans, isSet, origin });
  }

  /** Gives it a value that the config did not spell out. */
  fill(raw: unknown): void {
    const beans = beansIn(raw);
    this.current = this.convert(raw, beans);
    this.raw = raw;
    this.beans = beans.size > 0 ? beans : NO_BEANS;
  }
}

/** The field only keeps the type apart from `object`, for narrowing. */
type Bean = object & { readonly beanName: string | undefined };

/** Whether a value is a bean rather than data. */
export function isBean(value: unknown): value is Bean {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return false;
  return (
    classNamesOf(value.constructor).length > 0 || Object.values(value).some((field) => field instanceof Declaration)
  );
}

export function beansIn(raw: unknown, found = new Set<object>()): Set<object> {
  if (typeof raw !== 'object' || raw === null) return found;
  if (Array.isArray(raw) || raw instanceof Set || raw instanceof Map) {
    for (const element of raw.values()) if (typeof element === 'object') beansIn(element, found);
  } else if (isBean(raw)) found.add(raw);
  else if (Object.getPrototypeOf(raw) === Object.prototype) beansIn(Object.values(raw), found);
  return found;
}

/** A bean's settings by their names in a config, in the order of declaration. */
export function settingsOf(bean: object): Map<string, Declaration> {
  const settings = new Map<string, Declaration>();
  for (const field of Object.keys(bean)) {
    const value: unknown = Reflect.get(bean, field);
    if (value instanceof Declaration) settings.set(value.options.property ?? field, value as Declaration);
  }
  return settings;
}
