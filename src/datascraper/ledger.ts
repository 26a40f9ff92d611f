import type { State, Table } from '../store/index.js';
import type { Answer } from './answer.js';
import type { Result } from './results/result-xml.js';
import { failedFrame, stepId, type Findings, type Reading } from './rules/read-document.js';
import type { FoundClue, ThemeRules } from './rules/theme-rules.js';
import type { FrameTask, PageTask, Place, Task } from './task.js';

export const MAX_REDIRECTS = 10;
/** Readers bind a clue id as a 32-bit integer. */
export const LAST_CLUE_ID = 2 ** 31 - 1;

export interface LedgerHost {
  readonly themes: ReadonlyMap<string, ThemeRules>;
  readonly maxThreadPages: number;
  /** Queues a visit, whether or not the URL was seen. Returns why not, if it does not. */
  schedule(task: Task, url: string, from: Place): string | undefined;
  /** `serial` makes the file's name unique, and rises. */
  write(result: Result, serial: number): void;
  warn(theme: string, url: string, message: string): void;
}

interface WaitingPage {
  task: PageTask;
  place: Place;
  createdAt: number;
  findings: Findings;
  /** The steps that the findings belong to. A release may have stored none. */
  layout?: string[];
  frames: FrameTask[];
}

/**
 * Decides what is scraped once, numbers the clues, and holds each page's findings until its frames are in. It works on
 * one thread and keeps everything in the state, so its decisions are committed together with the visits.
 */
export class Ledger {
  readonly #claims: Table<1>;
  readonly #waiting: Table<WaitingPage>;
  readonly #numbers: { nextClueId: number; requests: number; serial: number };

  constructor(
    state: State,
    name: string,
    firstClueId: number,
    private readonly host: LedgerHost,
  ) {
    this.#claims = state.table(`${name}.claims`);
    this.#waiting = state.table(`${name}.waiting`);
    this.#numbers = state.keep(name, { nextClueId: firstClueId, requests: 0, serial: 0 });
  }

  /** Whether a theme has had this page or will get it, so that its rule need not bring it again. */
  isClaimed(theme: string, url: string): boolean {
    return this.#claims.get(`${theme}\t${url}`) !== undefined;
  }

  /** Takes what came of a task's visit to a place. A frame that nobody waits for any more is passed over. */
  take(task: Task, place: Place, answer: Answer): void {
    if (!this.host.themes.has(task.theme))
      return this.host.warn(task.theme, place.url, 'the job no longer has this theme');
    if ('redirect' in answer && task.redirects >= MAX_REDIRECTS) answer = { failure: 'too many redirects' };
    if (task.kind === 'frame') this.#takeFrame(task, place, answer);
    else if ('reading' in answer) this.#takePage(task, place, answer.reading);
    else {
      const cause =
        'failure' in answer
          ? answer.failure
          : this.host.schedule({ ...task, redirects: task.redirects + 1 }, answer.redirect, place);
      if (cause !== undefined) this.host.warn(task.theme, task.fullpath, `no result: ${cause}`);
    }
  }

  /** Writes the results that still wait, with empty buckets for the missing frames. */
  async giveUpFrames(cause: string): Promise<void> {
    for await (const [, { frames, place }] of this.#waiting.entries()) {
      for (const frame of frames) this.take(frame, place, { failure: cause });
    }
  }

  #takePage(task: PageTask, place: Place, reading: Reading): void {
    const { theme, reason, clueId } = task;
    if (reason === 'rule') {
      if (this.isClaimed(theme, place.url)) return;
      this.#claimStart(theme, place.url);
      task = { ...task, clueId: this.#newClueId() };
    } else if (place.url !== task.fullpath) {
      if (reason === 'clue' ? this.isClaimed(theme, place.url) : !this.#claimInThread(theme, place.url, clueId)) return;
      if (reason === 'clue') this.#claimStart(theme, place.url);
    }
    const page: WaitingPage = { task, place, createdAt: Date.now(), findings: {}, frames: [] };
    this.#absorb(String(++this.#numbers.requests), page, reading, place);
  }

  #takeFrame(task: FrameTask, place: Place, answer: Answer): void {
    const page = this.#waiting.get(task.page);
    if (!page?.frames.some(({ request }) => request === task.request)) return;
    page.frames = page.frames.filter(({ request }) => request !== task.request);
    const reading =
      'reading' in answer
        ? answer.reading
        : 'failure' in answer
          ? failedFrame(this.host.themes.get(task.theme)!, task, answer.failure)
          : { findings: {}, warnings: [], frames: [{ ...task, url: answer.redirect, redirects: task.redirects + 1 }] };
    this.#absorb(task.page, page, reading, place, true);
  }

  #absorb(key: string, page: WaitingPage, reading: Reading, from: Place, isStored = false): void {
    const { theme, fullpath } = page.task;
    for (const readings = [reading]; readings.length > 0;) {
      const { findings, frames, warnings } = readings.pop()!;
      Object.assign(page.findings, findings);
      for (const warning of warnings) this.host.warn(theme, fullpath, warning);
      for (const wanted of frames) {
        const frame: FrameTask = {
          redirects: 0,
          ...wanted,
          kind: 'frame',
          theme,
          page: key,
          request: ++this.#numbers.requests,
        };
        const refusal = this.host.schedule(frame, frame.url, from);
        if (refusal === undefined) page.frames.push(frame);
        else readings.push(failedFrame(this.host.themes.get(theme)!, frame, refusal));
      }
    }
    if (page.frames.length > 0) return this.#waiting.put(key, { layout: this.#layoutOf(theme), ...page });
    if (isStored) this.#waiting.delete(key);
    if (page.layout === undefined || this.#stillHas(theme, page.layout)) return this.#conclude(page);
    this.host.warn(theme, fullpath, 'no result: the theme got other buckets while the page waited for a frame');
  }

  #stillHas(theme: string, steps: string[]): boolean {
    const layout = this.#layoutOf(theme);
    return steps.every((step) => layout.includes(step));
  }

  #layoutOf(theme: string): string[] {
    const { schemas } = this.host.themes.get(theme)!;
    return schemas.flatMap(({ middle, steps }) =>
      steps.map((step, index) => JSON.stringify([stepId(middle, index), step.bucketNames])),
    );
  }

  #conclude({ task, place, createdAt, findings }: WaitingPage): void {
    const { theme, clueId, fullpath, precedence } = task;
    const misfits: string[] = [];
    for (const { middle, steps } of this.host.themes.get(theme)!.schemas) {
      const found = steps.map((_, index) => findings[stepId(middle, index)] ?? {});
      const misfit = found.find((finding) => finding.misfit !== undefined)?.misfit;
      if (misfit !== undefined) {
        misfits.push(misfit);
        continue;
      }
      const buckets = found.flatMap((finding) => finding.buckets ?? []);
      const serial = (this.#numbers.serial = Math.max(Date.now(), this.#numbers.serial + 1));
      const result = { clueId, fullpath, realpath: place.url, theme, precedence, middle, buckets };
      this.host.write({ ...result, createdAt: new Date(createdAt) }, serial);
      for (const clue of found.flatMap((finding) => finding.clues ?? [])) this.#follow(clue, task, place);
      return;
    }
    this.host.warn(theme, fullpath, `no result: the page does not fit ${misfits.join(' nor ')}`);
  }

  #follow({ url, theme, inThread }: FoundClue, parent: PageTask, from: Place): void {
    if (this.#isStart(theme, url) || (!inThread && this.isClaimed(theme, url))) return;
    if (inThread && this.#claims.get(`${theme}\t${url}\t${parent.clueId}`)) return;
    const fresh = { kind: 'page', theme, fullpath: url, redirects: 0 } as const;
    const task: PageTask = inThread
      ? {
          ...fresh,
          reason: 'thread',
          clueId: parent.clueId,
          precedence: theme === parent.theme ? parent.precedence : [parent.theme, ...parent.precedence],
          position: parent.position + 1,
        }
      : { ...fresh, reason: 'clue', clueId: this.#numbers.nextClueId, precedence: [], position: 1 };
    const { maxThreadPages } = this.host;
    const refusal =
      task.position > maxThreadPages
        ? `its thread has ${maxThreadPages} pages already`
        : this.host.schedule(task, url, from);
    if (refusal !== undefined)
      return this.host.warn(theme, url, `the clue from ${from.url} is not followed: ${refusal}`);
    if (inThread) return void this.#claimInThread(theme, url, task.clueId);
    this.#claimStart(theme, url);
    this.#newClueId();
  }

  #isStart(theme: string, url: string): boolean {
    return this.#claims.get(`${theme}\t${url}\tstart`) !== undefined;
  }

  #claimStart(theme: string, url: string): void {
    this.#claims.put(`${theme}\t${url}`, 1);
    this.#claims.put(`${theme}\t${url}\tstart`, 1);
  }

  /** A thread stops where another begins, since that one goes on from there. Threads that merely meet both go on. */
  #claimInThread(theme: string, url: string, clueId: number): boolean {
    const key = `${theme}\t${url}\t${clueId}`;
    if (this.#isStart(theme, url) || this.#claims.get(key)) return false;
    this.#claims.put(`${theme}\t${url}`, 1);
    this.#claims.put(key, 1);
    return true;
  }

  #newClueId(): number {
    const id = this.#numbers.nextClueId;
    this.#numbers.nextClueId = (id % LAST_CLUE_ID) + 1;
    return id;
  }
}
