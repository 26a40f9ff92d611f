import { beanOf, listOf } from '../values/collection-types.js';
import { optional, type ValueType } from '../values/value-type.js';
import type { TypeReference } from './bean.js';
import { Setting } from './setting.js';

export interface AutowiredOptions<T> {
  /** Without a candidate the value is undefined. */
  readonly optional?: boolean;
  /** Makes the bean to use when there is no candidate. */
  readonly otherwise?: () => T;
  /** The name of the bean to take. */
  readonly qualifier?: string;
  readonly aliases?: readonly string[];
  /** The name in a config, where the field cannot have it. */
  readonly property?: string;
}

/** A setting that the container fills with the job's bean of a type, unless the config names one. */
export class Autowired<T> extends Setting<T> {
  constructor(
    type: ValueType<T>,
    readonly wanted: TypeReference<unknown>,
    doc: string,
    readonly wiring: AutowiredOptions<unknown> & { readonly all?: boolean },
  ) {
    super('autowired', type, undefined, doc, wiring);
  }

  override get value(): T {
    return this.current ?? this.unwired();
  }

  private unwired(): T {
    if (this.wiring.otherwise && !this.isSet) this.fill(this.wiring.otherwise());
    else if (!this.wiring.optional) throw new Error(`No ${this.type.name} has been wired in.`);
    return this.current;
  }
}

export function autowired<T>(
  type: TypeReference<T>,
  doc: string,
  options: AutowiredOptions<NoInfer<T>> & { otherwise: () => NoInfer<T> },
): Setting<T>;
export function autowired<T>(
  type: TypeReference<T>,
  doc: string,
  options: AutowiredOptions<NoInfer<T>> & { optional: true },
): Setting<T | undefined>;
export function autowired<T>(type: TypeReference<T>, doc: string, options?: AutowiredOptions<NoInfer<T>>): Setting<T>;
export function autowired<T>(
  type: TypeReference<T>,
  doc: string,
  options: AutowiredOptions<T> = {},
): Setting<T | undefined> {
  return new Autowired(
    options.optional && !options.otherwise ? optional(beanOf(type)) : beanOf(type),
    type,
    doc,
    options,
  );
}

/** Every candidate of a type, in the order of the config. */
export function autowiredAll<T>(
  type: TypeReference<T>,
  doc: string,
  options: Pick<AutowiredOptions<T>, 'aliases' | 'property'> = {},
): Setting<T[]> {
  return new Autowired(listOf(beanOf(type)), type, doc, { ...options, all: true, otherwise: () => [] });
}
