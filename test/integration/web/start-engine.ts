import { dirname } from 'node:path';
import { start, until, type TestJob } from '../support/index.js';
import { EngineClient } from './engine-client.js';

export const JOB = '/engine/job/job';

/** Serves the folder that holds the job, on a free port of loopback. */
export async function startEngine(job: TestJob, flags: string[] = [], options = {}) {
  const folder = dirname(job.folder);
  const run = start(
    ['-a ', 'admin:correct horse ', '-p ', '0 ', '-b', '127.0.0.1', '-j', folder, job.dns.flag, ...flags],
    { cwd: folder, ...options },
  );
  await run.printed('The console is at');
  const client = new EngineClient(Number(/at port (\d+)/.exec(run.result.output)![1]));
  return {
    run,
    client,
    call: (name, body?) => client.json(body ? 'POST' : 'GET', `${JOB}/${name}`, body),
    act: (action, path = JOB) => client.json('POST', `${path}/actions`, { action }),
    reach: (status, path = JOB) => until(async () => (await client.json('GET', `${path}/status`)).status === status),
  };
}
