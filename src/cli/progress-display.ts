import type { Launch } from '../engine/index.js';
import { formatBytes, formatDecimal } from '../java/index.js';
import { clockTime } from './launch-texts.js';
import { printable } from './printable.js';

const LIVE_MS = 500;
const PLAIN_MS = 10_000;
const RATE_WINDOW_MS = 10_000;
const CLEAR_LINE = '\r\x1b[K';

/** One line that rewrites itself on a terminal; a plain line now and then anywhere else. */
export class ProgressDisplay {
  readonly #isLive: boolean;
  readonly #samples: { at: number; done: number }[] = [];
  #timer: NodeJS.Timeout | undefined;

  constructor(private readonly output: NodeJS.WriteStream) {
    this.#isLive = output.isTTY && process.env.TERM !== 'dumb';
  }

  follow(launch: Launch): void {
    this.#lineFor(launch);
    const show = (): void => {
      const line = this.#lineFor(launch);
      this.output.write(this.#isLive ? CLEAR_LINE + line.slice(0, (this.output.columns || 80) - 1) : `${line}\n`);
    };
    this.#timer = setInterval(show, this.#isLive ? LIVE_MS : PLAIN_MS);
  }

  print(text: string, stream: NodeJS.WriteStream = this.output): void {
    if (this.#isLive) this.output.write(CLEAR_LINE);
    stream.write(`${printable(text)}\n`);
  }

  stop(): void {
    clearInterval(this.#timer);
    if (this.#isLive) this.output.write(CLEAR_LINE);
  }

  #lineFor({ job, controls, isWaitingForRoom }: Launch): string {
    const { succeeded, failed, disregarded, queued } = job.frontier.counts;
    const { elapsedMs, crawled } = job.controller.statisticsTracker.value;
    const now = { at: Date.now(), done: succeeded + failed + disregarded };
    while (this.#samples.length > 1 && now.at - this.#samples[0]!.at > RATE_WINDOW_MS) this.#samples.shift();
    const then = this.#samples[0] ?? now;
    this.#samples.push(now);
    const rate = ((now.done - then.done) * 1000) / Math.max(1, now.at - then.at);
    const count = (value: number): string => formatDecimal(value, 0);
    const rest = job.frontier.nextWakeAt - now.at;
    const isResting = controls.state === 'RUNNING' && controls.busyToes === 0 && rest > 1000 && rest < Infinity;
    return [
      `${clockTime(elapsedMs)} ${isWaitingForRoom ? 'waiting for the disk' : controls.state.toLowerCase()}: ${count(succeeded)} fetched`,
      `${count(failed)} failed`,
      `${count(queued)} queued`,
      formatBytes(crawled.totalBytes),
      isResting ? `next in ${clockTime(rest)}` : `${formatDecimal(rate, rate < 10 ? 1 : 0)}/s`,
    ].join(', ');
  }
}
