import { setTimeout as sleep } from 'node:timers/promises';
import { isLineOfSeed } from '../crawl/index.js';
import type { NodeHost } from '../engine/index.js';
import type { KafkaClient, Page, Position } from '../kafka/index.js';
import type { ControlLog } from './control-log.js';
import type { Holding, Holdings } from './holdings.js';
import { inShares } from './in-shares.js';
import type { Topics, UriRecord } from './records.js';
import type { SharedFrontier } from './shared-frontier.js';

const WAIT_MS = 200;
/** The pause after a small read, so that the next one is worth its request. */
const GATHER_MS = 20;
const MANY_RECORDS = 300;
/** A read may bring a second's work. The node's own crawl and its heartbeats go on between such shares of it. */
const RECORDS_PER_TURN = 200;
const UNPARKED_PER_TURN = 500;

/** Reads the partitions that this node holds into its frontier: first what has been finished, then the URIs. */
export class Intake {
  #turn = 0;

  constructor(
    private readonly host: NodeHost,
    private readonly client: KafkaClient,
    private readonly topics: Topics,
    private readonly holdings: Holdings,
    private readonly frontier: SharedFrontier,
    private readonly control: ControlLog,
    private readonly isStopped: () => boolean,
  ) {}

  async step(): Promise<void> {
    const held = this.holdings.all().filter((holding) => this.holdings.isCurrent(holding));
    if (held.length === 0) return sleep(WAIT_MS);
    // An answer is filled in the order of the request, so each partition must be first in its turn.
    held.push(...held.splice(0, this.#turn++ % held.length));
    const isSettled = held.every(({ phase }) => phase === 'crawling');
    const mayOpen = performance.now() >= this.holdings.lateVisitsUntil;
    const pages = await this.client.read(
      'intake',
      held.flatMap((holding) => this.#positionsOf(holding)),
      isSettled || !mayOpen ? WAIT_MS : 0,
    );
    const byPartition = new Map(held.map((holding) => [holding.partition, holding]));
    const ofTopic = (name: string): Page[] => pages.filter(({ topic }) => topic === name);
    // A seed's links must meet the scope that it has widened, and a new owner must know of all changes.
    const hasSeeds = () => ofTopic(this.topics.uris).some(({ records }) => records.some(isSeed));
    if (!isSettled || hasSeeds()) await this.control.catchUp();
    for (const share of inShares([...ofTopic(this.topics.finished), ...ofTopic(this.topics.uris)], RECORDS_PER_TURN)) {
      await this.host.breathe();
      if (this.isStopped()) return;
      this.host.pass(() => {
        for (const page of share) this.#take(page, byPartition.get(page.partition)!, mayOpen);
      });
    }
    const count = pages.reduce((sum, { records }) => sum + records.length, 0);
    if (isSettled && count > 0 && count < MANY_RECORDS) await sleep(GATHER_MS);
  }

  #positionsOf({ partition, cursor, phase }: Holding): Position[] {
    const finished = { topic: this.topics.finished, partition, offset: cursor.finished };
    return phase === 'crawling' ? [finished, { topic: this.topics.uris, partition, offset: cursor.uris }] : [finished];
  }

  #take(page: Page, holding: Holding, mayOpen: boolean): void {
    if (!this.holdings.isCurrent(holding)) return;
    if (page.topic === this.topics.finished) return this.#takeFinished(page, holding, mayOpen);
    for (const { value, offset } of page.records)
      this.frontier.receive(JSON.parse(value) as UriRecord, page.partition, offset);
    holding.cursor.uris = page.next;
  }

  #takeFinished({ records, next, end }: Page, holding: Holding, mayOpen: boolean): void {
    const { partition, cursor } = holding;
    for (const { value } of records) this.frontier.visits.replay(value, partition, cursor);
    cursor.finished = next;
    if (holding.phase === 'catchingUp' && next >= end && mayOpen) holding.phase = 'unparking';
    if (holding.phase === 'unparking' && this.frontier.parked.unpark(partition, UNPARKED_PER_TURN))
      holding.phase = 'crawling';
  }
}

const isSeed = ({ value }: { value: string }): boolean => isLineOfSeed((JSON.parse(value) as UriRecord)[0]);
