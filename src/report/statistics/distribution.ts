import type { Codec, State, Table } from '../../store/index.js';
import { detached } from '../../uri/index.js';

export interface Share {
  uris: number;
  bytes: number;
}

const shareCodec: Codec<Share> = {
  encode: ({ uris, bytes }) => (bytes === 0 ? String(uris) : `${uris} ${bytes}`),
  decode(text) {
    const [uris, bytes = 0] = text.split(' ');
    return { uris: Number(uris), bytes: Number(bytes) };
  },
};

/** Counts URIs and bytes under any number of keys. */
export class Distribution {
  readonly #shares: Table<Share>;

  constructor(state: State, name: string) {
    this.#shares = state.table(name, shareCodec);
  }

  add(key: string, bytes = 0): void {
    const share = this.#shares.get(key) ?? { uris: 0, bytes: 0 };
    share.uris++;
    share.bytes += bytes;
    this.#shares.put(detached(key), share);
  }

  /** In key order. */
  entries(): AsyncIterable<[key: string, share: Share]> {
    return this.#shares.entries();
  }
}
