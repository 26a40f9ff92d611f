import { settingsOf, type Container } from '../../container/index.js';
import { framingIn, type OriginalCapture, type StateModule } from '../../crawl/index.js';
import { digestAlgorithmOf, isoSeconds } from '../../java/index.js';
import { LineSorter, type KeyValueStore } from '../../store/index.js';
import { toSurt, Uri, UriError } from '../../uri/index.js';
import { originalCaptureCodec, StoredContentDigestHistory } from '../content-digest-history.js';
import { HistoryProcessor } from '../history-processor.js';
import { type HistoryCodec, HistoryTable } from '../history-table.js';
import { PersistLoadProcessor } from '../persist-load-processor.js';
import { uriHistoryCodec } from '../uri-history-codec.js';
import { LASTING_HEADERS, type UriHistory } from '../uri-history.js';
import type { Capture } from './capture.js';
import { parseDigest } from './parse-digest.js';

export interface HistoryCounts {
  /** The entries that were added or renewed; undefined if the job keeps no such history. */
  uris: number | undefined;
  digests: number | undefined;
  /** The entries for which the history held the same or a newer capture. */
  kept: number;
}

/** A history that one of the job's beans reads. */
interface Target {
  folder: string;
  name: string;
}

/** By folder. */
type Stores = ReadonlyMap<string, KeyValueStore>;

interface Kind<T> {
  /** The letter that begins its lines in the scratch files. */
  prefix: string;
  codec: HistoryCodec<T>;
  /** Sorts as text: the later capture is greater, and within a second the one that says more. */
  rank(entry: T): string;
}

const BY_URI: Kind<UriHistory> = {
  prefix: 'u',
  codec: uriHistoryCodec,
  rank: ({ fetches: [last] }) =>
    last ? `${isoSeconds(last.fetchBegan)}${Number(last.referenceLength !== undefined)}` : '',
};
const BY_DIGEST: Kind<OriginalCapture> = {
  prefix: 'd',
  codec: originalCaptureCodec,
  rank: ({ date, recordId }) => `${date}${Number(recordId !== undefined)}`,
};
const SCHEME = /^(https?|s?ftp):/i;
/** Mark whether an entry comes from the record itself, or only from a revisit record that names it. */
const [HEARSAY, SEEN] = ['0', '1'];

/** Fills a job's histories from the captures of an archive. The newest capture wins, in whatever order they come. */
export class HistoryImport {
  readonly #byUri: Target[];
  readonly #byDigest: Target[];
  /** The fetchers' own spellings of their algorithms, with which their digests begin. */
  readonly #labels = new Map<string | undefined, string>();

  constructor(container: Container) {
    const plugins = container.ofType(HistoryProcessor);
    this.#byUri = distinct(
      [...container.ofType(PersistLoadProcessor), ...plugins].map((bean) => targetOf(bean, bean.historyDbName)),
    );
    this.#byDigest = distinct([
      ...container.ofType(StoredContentDigestHistory).map((bean) => targetOf(bean, bean.historyDbName)),
      ...plugins.map((bean) => targetOf(bean, bean.digestDbName)),
    ]);
    for (const bean of container.beans) {
      const setting = settingsOf(bean).get('digestAlgorithm');
      const label = setting && 'value' in setting ? setting.value : undefined;
      if (typeof label === 'string' && !this.#labels.has(digestAlgorithmOf(label))) {
        this.#labels.set(digestAlgorithmOf(label), label);
      }
    }
  }

  get hasTargets(): boolean {
    return this.folders.size > 0;
  }

  get folders(): Set<string> {
    return new Set([...this.#byUri, ...this.#byDigest].map(({ folder }) => folder));
  }

  /** For `offer` and `merge`. */
  static scratchIn(folder: string): LineSorter {
    return new LineSorter(folder, { keyOf: (line) => line.slice(0, line.indexOf('\t')) });
  }

  /** Notes the capture in the scratch files. Returns what kind it is if it is of no use. */
  offer(capture: Capture, scratch: LineSorter): string | undefined {
    if (!SCHEME.test(capture.url)) return 'captures of other schemes, such as dns:';
    if (capture.digest === undefined) return 'captures without a digest';
    if (capture.status === 304 && !capture.isRevisit) return 'replies of status 304';
    const { algorithm, value } = parseDigest(capture.digest);
    const label = this.#labels.get(algorithm);
    if (label === undefined)
      return `captures with ${algorithm ?? 'unknown'} digests, which the job's digestAlgorithm is not`;
    const digest = `${label}:${value}`;

    const original = capture.isRevisit ? capture.original : capture;
    if (this.#byDigest.length > 0 && original) {
      const entry = {
        url: original.url,
        date: isoSeconds(original.time),
        recordId: original.recordId,
        count: 1,
        framing: framingIn(capture.headers),
      };
      scratch.add(lineOf(BY_DIGEST, digest, entry, capture.isRevisit ? HEARSAY : SEEN));
    }
    if (this.#byUri.length === 0) return original ? undefined : 'revisits that do not name their original';
    try {
      scratch.add(lineOf(BY_URI, toSurt(Uri.parse(capture.url).href, true), uriHistoryOf(capture, digest), SEEN));
    } catch (error) {
      if (error instanceof UriError) return 'captures of URIs that cannot be crawled';
      throw error;
    }
    return undefined;
  }

  /** Moves the best of what `offer` noted into the stores. */
  async merge(scratch: LineSorter, stores: Stores, breathe: () => Promise<void>): Promise<HistoryCounts> {
    const [mergeUri, mergeDigest] = [
      mergerOf(BY_URI, this.#byUri, stores),
      mergerOf(BY_DIGEST, this.#byDigest, stores),
    ];
    let [uris, digests, kept] = [0, 0, 0];
    for await (const chunk of scratch.sorted()) {
      const lines = chunk.toString('utf8', 0, chunk.length - 1).split('\n');
      for (const [at, line] of lines.entries()) {
        if (line[0] === BY_URI.prefix && mergeUri(line)) uris++;
        else if (line[0] === BY_DIGEST.prefix && mergeDigest(line)) digests++;
        else kept++;
        if (at % 1000 === 0) await breathe();
      }
    }
    return {
      uris: this.#byUri.length > 0 ? uris : undefined,
      digests: this.#byDigest.length > 0 ? digests : undefined,
      kept,
    };
  }
}

function targetOf(bean: { bdbModule: { value: StateModule } }, name: { value: string }): Target {
  return { folder: bean.bdbModule.value.folder, name: name.value };
}

function distinct(targets: Target[]): Target[] {
  return [...new Map(targets.map((target) => [`${target.folder}\0${target.name}`, target])).values()];
}

/** Of the lines for one key, the best sorts last. */
function lineOf<T>(kind: Kind<T>, key: string, entry: T, witness: string): string {
  return `${kind.prefix}${JSON.stringify(key)}\t${witness}\t${kind.rank(entry)}\t${kind.codec.encode(entry)}`;
}

/** The function stores a line's entry in each history that holds nothing as good, and says whether there was one. */
function mergerOf<T>(kind: Kind<T>, targets: Target[], stores: Stores): (line: string) => boolean {
  const tables = targets.map(({ folder, name }) => new HistoryTable(stores.get(folder)!, name, kind.codec));
  return (line) => {
    const [quotedKey, witness, rank, encoded] = line.slice(1).split('\t') as [string, string, string, string];
    const key = JSON.parse(quotedKey) as string;
    const outdated = tables.filter((table) => {
      const held = table.get(key);
      return held === undefined || (witness === SEEN && rank > kind.rank(held));
    });
    for (const table of outdated) table.putEncoded(key, encoded);
    return outdated.length > 0;
  };
}

function uriHistoryOf({ status, time, file, headers, contentLength, isRevisit }: Capture, digest: string): UriHistory {
  const fetch = {
    status,
    fetchBegan: time,
    digest,
    referenceLength: contentLength,
    writeTag: file,
    framing: framingIn(headers),
    recordType: isRevisit ? ('revisit' as const) : undefined,
    etag: headers?.get('etag'),
    lastModified: headers?.get('last-modified'),
  };
  const lasting = [...(headers ?? [])].filter(([name]) => LASTING_HEADERS.includes(name));
  return { fetches: [fetch], headers: Object.fromEntries(lasting), annotations: [] };
}
