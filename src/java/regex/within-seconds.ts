import { createContext, Script } from 'node:vm';
import { patternWatch } from './pattern-watch.js';

const LONGEST_TIMEOUT_MS = 2 ** 31 - 1;

let runner: { script: Script; context: { task?: () => unknown } } | undefined;

/** The task's result, or undefined if it was cut short. Only `vm` can interrupt a running regular expression. */
export function withinSeconds<T>(seconds: number, task: () => T): T | undefined {
  const { script, context } = (runner ??= { script: new Script('task()'), context: createContext({}) });
  Object.assign(context, { task });
  try {
    return script.runInContext(context, { timeout: Math.min(seconds * 1000, LONGEST_TIMEOUT_MS) }) as T;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ERR_SCRIPT_EXECUTION_TIMEOUT') return undefined;
    throw error;
  } finally {
    patternWatch.running[0] = 0;
  }
}
