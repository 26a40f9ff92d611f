import type { MainContext, StateModule } from '../crawl/index.js';
import type { Codec, KeyValueStore } from '../store/index.js';

/** Every value starts with this. */
const FORMAT = '1';

/** A named table that outlives the launch. Several beans may open the same one, so it has no cache. On main only. */
export class HistoryTable<T> {
  constructor(
    private readonly store: KeyValueStore,
    private readonly name: string,
    private readonly codec: Codec<T>,
  ) {}

  static async open<T>(
    main: MainContext,
    module: StateModule,
    name: string,
    codec: Codec<T>,
  ): Promise<HistoryTable<T>> {
    return new HistoryTable((await main.lastingState(module.folder)).store, name, codec);
  }

  get(key: string): T | undefined {
    const text = this.store.get(`@${this.name}\t${key}`);
    if (text === undefined) return undefined;
    if (text[0] !== FORMAT) {
      throw new Error(`the history "${this.name}" is in format ${text[0]}, which only a newer inheritrix can read`);
    }
    return this.codec.decode(text.slice(1), key);
  }

  put(key: string, value: T): void {
    this.putEncoded(key, this.codec.encode(value));
  }

  putEncoded(key: string, text: string): void {
    this.store.put(`@${this.name}\t${key}`, FORMAT + text);
  }
}
