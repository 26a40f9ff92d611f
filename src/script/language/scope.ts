import type { Value } from '../java/values.js';
import { coerce } from './conversions.js';

/** The variables of one block. */
export class Scope {
  readonly values = new Map<string, Value>();
  /** Of the variables that were declared with a type. */
  types: Map<string, string> | undefined = undefined;
  /** Where an assignment to an unknown name makes the variable. */
  readonly home: Scope;

  constructor(
    private readonly parent?: Scope,
    isHome = false,
  ) {
    this.home = parent && !isHome ? parent.home : this;
  }

  declare(name: string, type: string | undefined, value: Value): void {
    if (type !== undefined) (this.types ??= new Map()).set(name, type);
    this.values.set(name, coerce(value, type));
  }

  holderOf(name: string): Scope | undefined {
    return this.values.has(name) ? this : this.parent?.holderOf(name);
  }
}
