import type { State } from '../store/index.js';
import { answerOf, type Answer, type Reply } from './answer.js';
import { Ledger, type LedgerHost } from './ledger.js';
import { taskByRule, type Task } from './task.js';

export interface ScrapeHost extends Omit<LedgerHost, 'schedule'> {
  readonly defaultEncoding: string;
  readonly firstClueId: number;
  /** Throws if there is no reply. */
  fetch(url: string): Promise<Reply>;
  /** If present, it gets the clues, which are then not followed. */
  noteClue?(theme: string, url: string): void;
}

/** Scrapes outside a crawl. A loop takes the frontier's place, and the ledger decides as it does there. */
export class ScrapeRun {
  readonly #ledger: Ledger;
  readonly #waiting: [Task, url: string][] = [];

  constructor(
    state: State,
    private readonly host: ScrapeHost,
  ) {
    this.#ledger = new Ledger(state, 'scrape', host.firstClueId, {
      ...host,
      schedule: (task, url) => {
        if (host.noteClue && task.kind === 'page' && task.redirects === 0) host.noteClue(task.theme, url);
        else if (!host.themes.has(task.theme)) return 'its theme is not among those given';
        else this.#waiting.push([task, url]);
        return undefined;
      },
    });
  }

  /** Settles when the page, its frames and all that its clues lead to are done. */
  async scrape(theme: string, url: string, reply?: Reply): Promise<void> {
    if (this.#ledger.isClaimed(theme, url)) return;
    await this.#visit(taskByRule(theme, url), url, reply);
    while (this.#waiting.length > 0)
      for (const [task, target] of this.#waiting.splice(0)) await this.#visit(task, target);
  }

  async #visit(task: Task, url: string, known?: Reply): Promise<void> {
    const { themes, defaultEncoding } = this.host;
    const answer = await Promise.resolve(known ?? this.host.fetch(url)).then(
      (reply) => answerOf(task, themes.get(task.theme)!, reply, defaultEncoding),
      (error: Error): Answer => ({ failure: error.message }),
    );
    this.#ledger.take(task, { url, hopPath: '' }, answer);
  }
}
