import { fork, type ChildProcess } from 'node:child_process';
import type { JobCalls } from '../job/job-calls.js';
import type { JobStatus } from '../job/job-status.js';
import type { CallMessage, CallName, JobMessage } from '../job/messages.js';
import { Refusal } from '../refusal.js';

/** The build puts this entry beside every other file of the program. */
const ENTRY = new URL('./job-main.js', import.meta.url);
const STUCK_AFTER_MS = 60_000;

/** The engine's handle on the process of a built job. */
export class JobProcess {
  /** Gives how the process ended, unless that was in good order. */
  readonly exited: Promise<string | undefined>;
  readonly #child: ChildProcess;
  readonly #waiting = new Map<number, (answer: NonNullable<JobMessage['answer']>) => void>();
  #calls = 0;
  #watchdog: NodeJS.Timeout | undefined;

  constructor(heard: (status: JobStatus) => void) {
    this.#child = fork(ENTRY, { serialization: 'advanced', stdio: ['ignore', 'inherit', 'inherit', 'ipc'] });
    this.#child.on('message', ({ status, answer }: JobMessage) => {
      this.#watchdog?.refresh();
      if (status) heard(status);
      if (answer) this.#waiting.get(answer.id)?.(answer);
    });
    this.exited = new Promise<string | undefined>((resolve) => {
      this.#child.on('error', (error) => resolve(error.message));
      this.#child.on('close', (code, signal) => resolve(code === 0 ? undefined : (signal ?? `exit code ${code}`)));
    }).finally(() =>
      this.#waiting.forEach((settle, id) => settle({ id, failure: [409, "The job's process has ended."] })),
    );
  }

  async call<Name extends CallName>(
    name: Name,
    ...args: Parameters<JobCalls[Name]>
  ): Promise<Awaited<ReturnType<JobCalls[Name]>>> {
    if (!this.#child.connected) throw new Refusal(409, "The job's process has ended. Tear the job down.");
    const id = this.#calls++;
    const { value, failure } = await new Promise<NonNullable<JobMessage['answer']>>((settle) => {
      this.#waiting.set(id, settle);
      this.#child.send({ id, name, args } satisfies CallMessage, () => {});
    });
    this.#waiting.delete(id);
    if (failure) throw new Refusal(...failure);
    return value as Awaited<ReturnType<JobCalls[Name]>>;
  }

  /** For a process that is to end: it is killed once it falls silent. Its last commit stands. */
  killIfStuck(): void {
    this.#watchdog ??= setTimeout(() => this.#child.kill('SIGKILL'), STUCK_AFTER_MS).unref();
  }

  /** Ends the process, and leaves a running crawl to be continued. */
  async interrupt(): Promise<void> {
    this.killIfStuck();
    this.#child.kill('SIGTERM');
    await this.exited;
  }
}
