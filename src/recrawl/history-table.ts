import type { MainContext, StateModule } from '../crawl/index.js';
import type { Codec, KeyValueStore } from '../store/index.js';

/** Every value starts with this. */
const FORMAT = '1';

export interface HistoryCodec<T> extends Codec<T> {
  /** The value without the fetches that a launch from a checkpoint has gone back behind. */
  withoutUndone(value: T, isUndone: MainContext['isUndone']): T | undefined;
}

/** A named table that outlives the launch. Several beans may open the same one, so it has no cache. On main only. */
export class HistoryTable<T> {
  constructor(
    private readonly store: KeyValueStore,
    private readonly name: string,
    private readonly codec: HistoryCodec<T>,
    private readonly isUndone: MainContext['isUndone'] = () => false,
  ) {}

  static async open<T>(
    main: MainContext,
    module: StateModule,
    name: string,
    codec: HistoryCodec<T>,
  ): Promise<HistoryTable<T>> {
    return new HistoryTable((await main.lastingState(module.folder)).store, name, codec, (time) => main.isUndone(time));
  }

  get(key: string): T | undefined {
    const text = this.store.get(`@${this.name}\t${key}`);
    if (text === undefined) return undefined;
    if (text[0] !== FORMAT) {
      throw new Error(`the history "${this.name}" is in format ${text[0]}, which only a newer inheritrix can read`);
    }
    return this.codec.withoutUndone(this.codec.decode(text.slice(1), key), this.isUndone);
  }

  put(key: string, value: T): void {
    this.putEncoded(key, this.codec.encode(value));
  }

  putEncoded(key: string, text: string): void {
    this.store.put(`@${this.name}\t${key}`, FORMAT + text);
  }
}
