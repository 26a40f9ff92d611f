import { compileScript, type Language } from './compile-script.js';
import type { JobGateway } from './heritrix/job-gateway.js';
import { JobView } from './heritrix/job-view.js';
import type { Value } from './java/values.js';
import { printWriter, standardOutput } from './java/writers.js';

export type OutputName = 'rawOut' | 'htmlOut';

/**
 * Runs a script in which each bean is a variable. It blocks the thread for as long as the script takes.
 * @throws ScriptError
 */
export function runOperatorScript(
  source: string,
  language: Language,
  gateway: JobGateway,
  write: (output: OutputName, text: string) => void,
): void {
  const view = new JobView(gateway);
  const variable = (name: string): Value => {
    if (name === 'rawOut' || name === 'htmlOut') return printWriter((text) => write(name, text));
    return name === 'appCtx' ? view.context : name === 'job' ? view.job : view.bean(name);
  };
  compileScript(source, language).instantiate({ variable, console: standardOutput }).run();
}
