import { captureOfRecord, type Capture } from '../recrawl/index.js';
import { DiskStore } from '../store/index.js';
import { parseQuietly } from '../uri/index.js';
import type { StoredRecord } from '../warc/index.js';
import type { ArchivedReply, RecordPlace } from './archived-reply.js';
import { eachWholeRecord } from './whole-records.js';

const CHANGES_PER_WRITE = 20_000;
/** From a range that is reserved for documentation. */
const UNKNOWN_ADDRESS = '192.0.2.1';

interface Entry {
  file: number;
  offset: number;
  id: string;
  time: number;
  /** A revisit holds no body, and one of status 304 never had one. */
  kind: 'response' | 'revisit' | 'notModified';
  digest?: string;
  /** The length of the HTTP head. */
  bodyStart: number;
  /** The headers that say how the body is to be read. */
  framing: string;
  truncated?: string;
  address?: string;
}

/** A reply whose request may yet follow. */
interface Waiting {
  url: string;
  entry: Entry;
  isPost: boolean;
}

/** Finds the newest HTTP reply to a URL in a set of WARCs. The index itself lies on disk. */
export class ArchiveIndex {
  /** How many URLs it has. */
  size = 0;
  #waiting: Waiting | undefined;
  /** The id of the last request, if that was a POST. Some programs write it before its reply. */
  #lastPost: string | undefined;
  #hasRevisits = false;

  private constructor(
    private readonly paths: readonly string[],
    private readonly store: DiskStore,
  ) {}

  /** `folder` must not exist yet. */
  static async build(paths: readonly string[], folder: string, warn: (message: string) => void): Promise<ArchiveIndex> {
    const index = new ArchiveIndex(paths, await DiskStore.open(folder));
    try {
      for (const [file, path] of paths.entries())
        await eachWholeRecord(path, warn, (record) => index.#add(record, file));
      index.#addWaiting();
      await index.#write();
      await index.#tellOfMissingOriginals(warn);
    } catch (error) {
      await index.close();
      throw error;
    }
    return index;
  }

  /** Nothing also for a revisit whose original is in none of the files. A reply to the same method comes first. */
  find(url: string, isPost = false): ArchivedReply | undefined {
    const entry = this.#replyTo(url, isPost);
    if (entry === undefined) return undefined;
    const original = this.#originalOf(entry);
    if (original === undefined) return undefined;
    const hasOwnHead = original !== entry && entry.bodyStart > 0 && entry.framing === original.framing;
    return {
      parts: hasOwnHead
        ? [
            { ...this.#placeOf(entry), end: entry.bodyStart },
            { ...this.#placeOf(original), start: original.bodyStart },
          ]
        : [this.#placeOf(original)],
      truncated: original.truncated,
      address: entry.address,
    };
  }

  /** Some address for every host that the crawl looked up or fetched from. */
  addressOf(host: string): string | undefined {
    return this.store.get(`h${host}`);
  }

  /** In the order of their first records. */
  async *urls(): AsyncIterable<string> {
    for await (const [, url] of this.store.entries('n')) yield url;
  }

  close(): Promise<void> {
    return this.store.close();
  }

  async #add(record: StoredRecord, file: number): Promise<void> {
    const target = record.header('WARC-Target-URI')?.replace(/^<(.*)>$/, '$1') ?? '';
    if (target.startsWith('dns:')) await this.#addLookup(record, target.slice('dns:'.length));
    else if (record.header('WARC-Type') === 'request') await this.#noteRequest(record);
    else if (/^https?:/i.test(target) && record.header('WARC-Type') !== 'resource') await this.#noteReply(record, file);
    if (this.store.pendingChanges >= CHANGES_PER_WRITE) await this.#write();
  }

  async #addLookup(record: StoredRecord, host: string): Promise<void> {
    for await (const piece of record.block()) {
      const address = /\sIN\s+(?:A|AAAA)\s+([\da-f.:]+)/.exec(piece.toString('latin1'))?.[1];
      if (address !== undefined) return this.store.put(`h${host}`, address);
    }
  }

  async #noteRequest(record: StoredRecord): Promise<void> {
    let start = '';
    for await (const piece of record.block()) start += piece.toString('latin1', 0, 'POST '.length - start.length);
    const isPost = start === 'POST ';
    this.#lastPost = isPost ? record.header('WARC-Record-ID') : undefined;
    if (isPost && this.#waiting && this.#waiting.entry.id === record.header('WARC-Concurrent-To'))
      this.#waiting.isPost = true;
  }

  async #noteReply(record: StoredRecord, file: number): Promise<void> {
    const capture = await captureOfRecord(record, this.paths[file]!);
    if (capture === undefined) return;
    this.#addWaiting();
    this.#hasRevisits ||= capture.isRevisit;
    const isPost = this.#lastPost !== undefined && this.#lastPost === record.header('WARC-Concurrent-To');
    this.#waiting = { url: capture.url, entry: entryOf(record, capture, file), isPost };
  }

  #addWaiting(): void {
    if (this.#waiting === undefined) return;
    const { url, entry, isPost } = this.#waiting;
    const uri = parseQuietly(url);
    if (uri === undefined) return;
    const text = JSON.stringify(entry);
    if (entry.kind === 'response' && entry.digest !== undefined) this.store.put(`d${entry.digest}`, text);
    if (this.addressOf(uri.host!) === undefined) this.store.put(`h${uri.host}`, entry.address ?? UNKNOWN_ADDRESS);
    const known = this.#entry(keyOf(uri.href, isPost));
    if (!(known ?? this.#entry(keyOf(uri.href, !isPost))))
      this.store.put(`n${String(this.size++).padStart(12, '0')}`, uri.href);
    if (known === undefined || outranks(entry, known)) this.store.put(keyOf(uri.href, isPost), text);
  }

  async #tellOfMissingOriginals(warn: (message: string) => void): Promise<void> {
    if (!this.#hasRevisits) return;
    let count = 0;
    for await (const url of this.urls()) if (this.#originalOf(this.#replyTo(url, false)!)?.kind !== 'response') count++;
    if (count > 0)
      warn(
        `For ${count} of ${this.size} URLs the WARCs hold only revisit records. Name the launches with their originals too.`,
      );
  }

  #originalOf(entry: Entry): Entry | undefined {
    return entry.kind === 'revisit' ? this.#entry(`d${entry.digest}`) : entry;
  }

  #replyTo(url: string, isPost: boolean): Entry | undefined {
    return this.#entry(keyOf(url, isPost)) ?? this.#entry(keyOf(url, !isPost));
  }

  #entry(key: string): Entry | undefined {
    const text = this.store.get(key);
    return text === undefined ? undefined : (JSON.parse(text) as Entry);
  }

  #placeOf({ file, offset, id }: Entry): RecordPlace {
    return { path: this.paths[file]!, offset, id };
  }

  #write(): Promise<void> {
    this.store.seal();
    return this.store.flush();
  }
}

const keyOf = (url: string, isPost: boolean): string => (isPost ? 'p' : 'u') + url;

function entryOf(
  record: StoredRecord,
  { time, status, isRevisit, digest, headers, contentLength = 0 }: Capture,
  file: number,
): Entry {
  const length = Number(record.header('Content-Length'));
  return {
    file,
    offset: record.offset,
    id: record.header('WARC-Record-ID')!,
    time,
    kind: status === 304 ? 'notModified' : isRevisit ? 'revisit' : 'response',
    digest,
    bodyStart: isRevisit ? length : length - contentLength,
    framing: ['transfer-encoding', 'content-encoding'].map((name) => headers?.get(name) ?? '').join(),
    truncated: record.header('WARC-Truncated'),
    address: record.header('WARC-IP-Address'),
  };
}

/** A 304 says that the earlier reply still holds. */
function outranks(entry: Entry, other: Entry): boolean {
  const [isEmpty, isOtherEmpty] = [entry.kind === 'notModified', other.kind === 'notModified'];
  return isEmpty === isOtherEmpty ? entry.time >= other.time : isOtherEmpty;
}
