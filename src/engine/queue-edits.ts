import { createHash } from 'node:crypto';
import { settingsOf, Sheet, type Container } from '../container/index.js';
import type { DiskFrontier } from '../frontier/index.js';
import type { EngineContext } from './engine-context.js';

/** What put a queue out of action may have been edited since. Each names its settings, and how it is undone. */
const REMEDIES = {
  limits: {
    names: /(^|\.)(queueTotalBudget|forceRetire|(server|host|group)Max\w+)$/,
    note: 'A budget or quota was edited. Retired queues reconsidered',
    apply: (frontier: DiskFrontier) => frontier.operations.reconsiderRetired(),
  },
  delays: {
    names:
      /(^|\.)((min|max)DelayMs|delayFactor|retryDelaySeconds|respectCrawlDelayUpToSeconds|maxPerHostBandwidth\w+)$/,
    note: 'A delay was edited. Queues woken',
    apply: (frontier: DiskFrontier) => frontier.forgetRests(),
  },
};

/** Lets edits of the config reach the queues that an earlier run has retired or sent to sleep. */
export class QueueEdits {
  readonly #earlier: Record<string, string>;
  readonly #digests: Record<string, string>;

  /** Make it before live changes are applied again. */
  constructor(private readonly main: EngineContext) {
    this.#digests = digestsIn(main.crawl.container);
    this.#earlier = main.state.keep('queue settings', { ...this.#digests });
  }

  async apply(): Promise<void> {
    for (const [kind, { note, apply }] of Object.entries(REMEDIES)) {
      if (this.#earlier[kind] === this.#digests[kind]) continue;
      this.main.log('INFO', `${note}: ${await apply(this.main.crawl.frontier as DiskFrontier)}`);
      if (this.main.control.state !== 'STOPPING') this.#earlier[kind] = this.#digests[kind]!;
    }
  }
}

/** By kind: of those settings, in beans and in sheets, and of the associations that name such a sheet. */
function digestsIn(container: Container): Record<string, string> {
  const kinds = Object.entries(REMEDIES).map(([kind, { names }]) => ({
    kind,
    names,
    hash: createHash('sha1'),
    sheets: new Set<string>(),
  }));
  const associations: [sheets: string[], condition: unknown][] = [];
  for (const bean of container.beans) {
    const settings = settingsOf(bean);
    const values = [...settings].map(([name, setting]): [string, unknown] => [name, setting.peek()]);
    const entries = bean instanceof Sheet ? bean.map.value : values;
    for (const [name, value] of entries) {
      for (const { names, hash, sheets } of kinds) {
        if (!names.test(name)) continue;
        hash.update(`${name}=${String(value)}\n`);
        if (bean instanceof Sheet) sheets.add(bean.name);
      }
    }
    const targets = settings.get('targetSheetNames')?.peek() as string[] | undefined;
    if (targets) associations.push([targets, settings.get('surtPrefixes')?.raw]);
  }
  for (const [targets, condition] of associations) {
    for (const { hash, sheets } of kinds)
      if (targets.some((name) => sheets.has(name))) hash.update(JSON.stringify([targets, condition]));
  }
  return Object.fromEntries(kinds.map(({ kind, hash }) => [kind, hash.digest('base64')]));
}
