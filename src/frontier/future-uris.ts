import { decodeUriLine, encodeUriLine, type CrawlUri } from '../crawl/index.js';
import { DiskFifo, type FifoState, type State, type Table } from '../store/index.js';
import { TimeHeap } from './time-heap.js';

/** URIs that wait to be queued again, in one stored list for each second. */
export class FutureUris {
  readonly #seconds = new TimeHeap<string>();
  readonly #lists: Table<DiskFifo>;
  readonly #newList: (second: string, saved?: FifoState) => DiskFifo;

  constructor(state: State) {
    const prefix = state.reserve('g');
    this.#newList = (second, saved) => new DiskFifo(state.store, `${prefix}${second}\t`, saved);
    this.#lists = state.table('f', {
      encode: (list) => JSON.stringify(list.state),
      decode: (text, second) => this.#newList(second, JSON.parse(text) as FifoState),
    });
  }

  get earliest(): number {
    return this.#seconds.earliest;
  }

  async restore(): Promise<void> {
    for await (const [second] of this.#lists.entries()) this.#seconds.add(Number(second) * 1000, second);
  }

  add(uri: CrawlUri, time: number): void {
    const second = String(Math.ceil(time / 1000));
    const list = this.#lists.get(second) ?? this.#newList(second);
    if (list.size === 0) this.#seconds.add(Number(second) * 1000, second);
    list.push([uri.queueKey, uri.directive, uri.precedence, encodeUriLine(uri)].join('\t'));
    this.#lists.put(second, list);
  }

  takeDue(now: number): CrawlUri | undefined {
    if (this.#seconds.earliest > now) return undefined;
    const second = this.#seconds.first!;
    const list = this.#lists.get(second)!;
    const [queueKey, directive, precedence, ...line] = list.shift()!.split('\t');
    if (list.size > 0) this.#lists.put(second, list);
    else this.#lists.delete(this.#seconds.removeFirst());
    const place = { queueKey, directive: Number(directive), precedence: Number(precedence) };
    return Object.assign(decodeUriLine(line.join('\t')), place);
  }
}
