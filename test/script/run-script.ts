import { runOperatorScript, ScriptError } from '../../src/script/index.js';

/** A job without beans. */
const NO_JOB = { call: () => ({ value: false }) };

/** What a script writes to `rawOut`, and the error that ended it. */
export function runScript(source, language = 'groovy') {
  let printed = '';
  try {
    runOperatorScript(source, language, NO_JOB, (_, text) => (printed += text));
    return { printed };
  } catch (error) {
    if (!(error instanceof ScriptError)) throw error;
    return { printed, error };
  }
}
