import { EventEmitter, once } from 'node:events';
import type { ReadSource } from '../container/index.js';
import { decodeUriLine, encodeUriLine, type CrawlUri } from '../crawl/index.js';
import { addsBack, LiveChanges, type NodeHost } from '../engine/index.js';
import type { KafkaClient, Page } from '../kafka/index.js';
import type { Outbox } from './outbox.js';
import type { ControlRecord, JobChange } from './records.js';

const CHARACTERS_PER_RECORD = 256 << 10;

/** Keeps the job the same on all nodes: live changes, and the seeds that have widened its scope. */
export class ControlLog {
  readonly #kept: { offset: number };
  readonly #changes: LiveChanges;
  readonly #progress = new EventEmitter();

  constructor(
    private readonly host: NodeHost,
    private readonly client: KafkaClient,
    private readonly topic: string,
    private readonly outbox: Outbox,
  ) {
    this.#kept = host.state.keep('cluster control', { offset: 0 });
    this.#changes = host.crawl.container.ofType(LiveChanges)[0]!;
    this.#changes.share = (change) => this.#append({ kind: addsBack(change.value) ? 'addBack' : 'change', change });
  }

  get offset(): number {
    return this.#kept.offset;
  }

  shareSeed(seed: CrawlUri): void {
    this.#append({ kind: 'seed', line: encodeUriLine(seed) });
  }

  async shareSeeds(source: ReadSource): Promise<void> {
    const lines: string[] = [];
    let characters = 0;
    for (const line of source.lines()) {
      lines.push(line);
      if ((characters += line.length + 1) < CHARACTERS_PER_RECORD) continue;
      this.#append({ kind: 'seeds', lines: lines.splice(0) });
      characters = 0;
      await this.host.breathe();
    }
    if (lines.length > 0) this.#append({ kind: 'seeds', lines });
  }

  async take({ records, next }: Page): Promise<void> {
    const seeds = this.host.crawl.controller.seeds.value;
    for (const { value, offset } of records) {
      const record = JSON.parse(value) as ControlRecord;
      if (record.kind === 'crawl') continue;
      if ('change' in record) this.#changes.adopt(record.change, this.outbox.wrote(record.writer));
      else if (record.kind === 'seed') seeds.widenScopeBy(decodeUriLine(record.line));
      else if (record.writer !== this.outbox.writer)
        await seeds.widenScope({ lines: () => record.lines, describe: () => "another node's seeds" });
      this.#kept.offset = offset + 1;
    }
    this.#kept.offset = next;
    this.#progress.emit('step');
  }

  /** Settles when everything that was in the log at the call has been applied. */
  async catchUp(): Promise<void> {
    const [end] = await this.client.ends(this.topic);
    while (this.offset < end!) await once(this.#progress, 'step');
  }

  #append(change: JobChange): void {
    const record: ControlRecord = { ...change, writer: this.outbox.writer };
    this.outbox.add('control', 0, record);
  }
}
