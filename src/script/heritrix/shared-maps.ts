import { isOwnKey, type Datum, type UriData } from '../../crawl/index.js';

type Entry = [key: string, datum: Datum];

/** One of a URI's two maps, of which the crawler uses some keys. A script's equal key gets a further backslash. */
class SharedMap {
  constructor(private readonly isReserved: (key: string) => boolean) {}

  scriptsPartOf(data: UriData | undefined): Entry[] {
    return Object.entries(data ?? {}).flatMap(([key, datum]): Entry[] => {
      if (datum === undefined || this.#isCrawlers(key, datum)) return [];
      return [[this.#clashes(key) ? key.replace(/^\\/, '') : key, datum]];
    });
  }

  withScriptsPart(data: UriData | undefined, entries: Entry[]): UriData | undefined {
    const all = [
      ...Object.entries(data ?? {}).filter(([key, datum]) => this.#isCrawlers(key, datum)),
      ...entries.map(([key, datum]): Entry => [this.#clashes(key) ? `\\${key}` : key, datum]),
    ];
    return all.length > 0 ? Object.fromEntries(all) : undefined;
  }

  #clashes(key: string): boolean {
    return this.isReserved(key.replace(/^\\+/, ''));
  }

  /** Stored state may hold a script's `task.…` without a backslash. A scraper's is JSON. */
  #isCrawlers(key: string, datum: Datum | undefined): boolean {
    return this.isReserved(key) && (!key.startsWith('task.') || (typeof datum === 'string' && datum.startsWith('{')));
  }
}

export const OWN = new SharedMap(isOwnKey);
export const INHERITED = new SharedMap((key) => key === 'viaDigest');
