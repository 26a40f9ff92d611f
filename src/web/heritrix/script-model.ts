import type { ScriptResult } from '../../engine/index.js';
import { Twofold } from './documents.js';

const ENGINES = { beanshell: 'BeanShell', groovy: 'Groovy', js: 'JavaScript' };
const VARIABLES = {
  rawOut: 'A writer whose text comes back as rawOutput.',
  htmlOut: 'A writer whose text comes back as htmlOutput.',
  job: 'The job.',
  appCtx: "The job's beans. Each is also a variable under its own name.",
};

/** Without a result, it describes the console. */
export function scriptModel(name: string, url: string, script = '', result?: ScriptResult): object {
  const { exception, rawOut, htmlOut } = result ?? {};
  const thrown = { message: exception, localizedMessage: exception, stackTrace: [], suppressed: [] };
  return {
    crawlJobUrl: url,
    crawlJobShortName: name,
    availableScriptEngines: Object.entries(ENGINES).map(([engine, language]) => ({ engine, language })),
    script: script || undefined,
    linesExecuted: result && !exception ? script.replace(/[\r\n]+$/, '').split('\n').length : 0,
    exception: exception && new Twofold(`javax.script.ScriptException: ${exception}`, thrown),
    rawOutput: rawOut || undefined,
    htmlOutput: htmlOut || undefined,
    availableGlobalVariables: Object.entries(VARIABLES).map(([variable, description]) => ({ variable, description })),
    failure: exception !== undefined,
    stackTrace: exception,
  };
}
