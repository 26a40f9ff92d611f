// The entry of the process that holds one built job, so that its failure spares the engine and the other jobs.
import { originOf, statusCodeOf } from '../refusal.js';
import { BuiltJob } from './built-job.js';
import { callsOn } from './job-calls.js';
import type { CallMessage, JobMessage } from './messages.js';

const STATUS_EVERY_MS = 500;

function send(answer?: JobMessage['answer']): void {
  // The engine may be gone, which `disconnect` deals with.
  if (process.connected) process.send!({ status: job.status(), answer } satisfies JobMessage, () => {});
}

const job = new BuiltJob(send);
const calls = callsOn(job);

async function answer({ id, name, args }: CallMessage): Promise<void> {
  try {
    send({ id, value: await (calls[name] as (...given: unknown[]) => unknown)(...args) });
  } catch (error) {
    send({ id, failure: [statusCodeOf(error), (error as Error).message, originOf(error)] });
  }
}

process.on('message', (message: CallMessage) => void answer(message));
for (const event of ['disconnect', 'SIGINT', 'SIGTERM']) process.on(event, () => job.close('interrupt'));
for (const stream of [process.stdout, process.stderr]) stream.on('error', () => {});
setInterval(send, STATUS_EVERY_MS);

await job.closed;
if (process.connected) process.send!({ status: job.status() } satisfies JobMessage, () => process.exit());
else process.exit();
