// The entry of the thread that runs one operator's script.
import { receiveMessageOnPort, workerData } from 'node:worker_threads';
import { runOperatorScript, ScriptError, type JobReply } from '../../script/index.js';
import type { ScriptRequest, ScriptSetup } from './script-messages.js';

const { source, language, port, answered } = workerData as ScriptSetup;

/** Output waits for an answer too, so that no script can flood main. */
function ask(request: ScriptRequest): JobReply {
  Atomics.store(answered, 0, 0);
  port.postMessage(request);
  Atomics.wait(answered, 0, 0);
  return receiveMessageOnPort(port)!.message as JobReply;
}

let exception: string | undefined;
try {
  runOperatorScript(
    source,
    language,
    { call: (call) => ask({ kind: 'call', call }) },
    (output, text) => void ask({ kind: 'write', output, text }),
  );
} catch (error) {
  const { name, message } = ScriptError.from(error);
  exception = `${name}: ${message}`;
}
// What the script printed leaves the thread only while its event loop turns.
process.stdout.write('', () => ask({ kind: 'ended', exception }));
