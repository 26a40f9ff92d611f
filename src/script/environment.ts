import type { JavaObject, Value } from './java/values.js';

/** What a script finds around it. */
export interface Environment {
  /** The value of a name that the script did not define; undefined if there is none. */
  variable(name: string): Value;
  /** Where a bare `println` goes. */
  readonly console: JavaObject;
}

/** A script with its own global variables. Both methods throw a `ScriptError`. */
export interface ScriptInstance {
  /** Runs the top level. */
  run(): Value;
  call(name: string, args: Value[]): Value;
}

export interface Script {
  instantiate(environment: Environment): ScriptInstance;
}
