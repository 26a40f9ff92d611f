import {
  autowired,
  beanOf,
  boolean,
  ignored,
  int,
  listOf,
  long,
  type Overlaid,
  resultPath,
  setting,
  string,
} from '../container/index.js';
import {
  Counter,
  CrawlMetadata,
  type CrawlUri,
  DIGEST_HISTORY,
  Effect,
  framingOf,
  Improvements,
  type LifeCycle,
  type MainContext,
  Processor,
  Query,
  ServerCache,
  type Step,
  type WorkerContext,
  writeRecordFile,
} from '../crawl/index.js';
import { formatBytes, isoSeconds } from '../java/index.js';
import { asWarc11, blockLength, newRecordId, RecordEncoder, type WarcRecord } from '../warc/index.js';
import { CaptureIndex } from './capture-index.js';
import { describeCrawl } from './describe-crawl.js';
import { indexedParts, type IndexedPart } from './indexed-parts.js';
import { WARC_FIELDS } from './record-parts.js';
import { RecordTotals } from './record-totals.js';
import { UuidGenerator } from './uuid-generator.js';
import { type ScratchRecord, WarcFileSeries } from './warc-file-series.js';

const ONE_FILE = 'Records are compressed on all cores and appended to one file at a time, so there is no pool.';
const COMMITTED = 'Records are written with each commit of the crawl state.';

/** What both WARC writers share. A worker builds and compresses a visit's records, and main appends them. */
export abstract class WarcWriter extends Processor implements LifeCycle {
  readonly compress = setting(boolean, true, 'Compresses each record with gzip.');
  readonly compressionLevel = setting(
    int,
    6,
    'From 1, the fastest, to 9, the smallest. Above 6 is much slower; 0 only wraps records in gzip.',
    { min: 0, max: 9 },
  );
  readonly prefix = setting(string, 'WEB', 'Fills ${prefix} in the template.');
  readonly template = setting(
    string,
    '${prefix}-${timestamp17}-${serialno}-${heritrix.pid}~${heritrix.hostname}~${heritrix.port}',
    'The name of a file without its extension. It may also use ${timestamp14} and any -D property.',
  );
  readonly directory = setting(resultPath, '${launchId}', 'What relative store paths start from.');
  readonly storePaths = setting(listOf(resultPath), ['warcs'], 'The folders for the files, used in turn.', {
    under: this.directory,
    check: (folders) => (folders.length === 0 ? 'at least one folder is needed' : undefined),
  });
  readonly maxFileSizeBytes = setting(
    long,
    1_000_000_000,
    'A file is closed once it is larger than this; -1 is no limit.',
  );
  readonly maxTotalBytesToWrite = setting(
    long,
    0,
    'From this total on, written URIs skip the rest of the chain, so their links are not followed; 0 is no limit.',
  );
  readonly skipIdenticalDigests = setting(boolean, false, 'Writes nothing for content that is already archived.');
  readonly startNewFilesOnCheckpoint = setting(boolean, true, 'Closes the current file at each checkpoint.');
  readonly recordIDGenerator = setting(beanOf(UuidGenerator), () => new UuidGenerator(), 'The kind of record ids.');
  readonly metadataProvider = autowired(CrawlMetadata, 'Describes the crawl in each warcinfo record.');
  readonly serverCache = autowired(ServerCache, "Not used: a host's address comes with each URI.", { optional: true });
  readonly improvements = autowired(Improvements, 'Says which version to write.', {
    otherwise: () => new Improvements(),
  });
  readonly captureIndex = autowired(CaptureIndex, 'Indexes the captures, if that is asked for.', { optional: true });
  readonly poolMaxActive = ignored(int, 1, ONE_FILE);
  readonly maxWaitForIdleMs = ignored(int, 500, ONE_FILE);
  readonly frequentFlushes = ignored(boolean, true, COMMITTED);
  readonly writeBufferSize = ignored(int, 262_144, COMMITTED);

  readonly urisWritten = new Counter();
  readonly revisitRecords = new Counter();
  readonly contentBytes = new Counter();
  readonly plainBytes = new Counter();
  readonly bytesOnDisk = new Counter();
  readonly totals = new RecordTotals();
  /** It follows `append`, which has just noted where the records went. */
  readonly indexed = new Effect<IndexedPart[]>((parts, { visit }) => {
    const { warcFilename: filename, warcFileOffset } = visit.extraInfo as {
      warcFilename: string;
      warcFileOffset: number;
    };
    for (const part of parts) this.captureIndex.value!.add({ ...part, offset: warcFileOffset + part.offset, filename });
  });
  readonly totalOnDisk = new Query<void, number>(() => this.bytesOnDisk.value);
  /** The records come as bytes, or in a scratch file. */
  readonly append = new Effect<ScratchRecord | undefined>((scratch, uri, bytes) => this.#append(scratch, uri, bytes));

  #main!: MainContext;
  #series: WarcFileSeries | undefined;
  #worker!: WorkerContext;
  #madeEncoder: RecordEncoder | undefined;

  get folders(): string[] {
    return this.storePaths.value.map((folder) => folder.under(this.directory.value).resolve());
  }

  startOnMain(main: MainContext): void {
    this.#main = main;
    this.#series = new WarcFileSeries(main, {
      key: this.beanName || this.append.name,
      folders: this.folders,
      template: this.template.value,
      prefix: this.prefix.value,
      extension: '.warc',
      description: this.describeCrawl(),
      warcinfo: (fileName, isGzip) => this.#warcinfo(fileName, isGzip),
    });
  }

  checkpointOnMain(): void {
    if (this.startNewFilesOnCheckpoint.value) this.#series?.close();
  }

  stopOnMain(): void {
    this.#series?.close();
  }

  startOnWorker(worker: WorkerContext): void {
    this.#worker = worker;
  }

  override report(): string {
    const bytes = ({ value }: Counter) => `${value} (${formatBytes(value)})`;
    return (
      `${super.report()}  Function:          Writes WARCs\n` +
      `  Total CrawlURIs:   ${this.urisWritten.value}\n` +
      `  Revisit records:   ${this.revisitRecords.value}\n` +
      `  Crawled content bytes (including http headers): ${bytes(this.contentBytes)}\n` +
      `  Total uncompressed bytes (including all warc records): ${bytes(this.plainBytes)}\n` +
      `  Total size on disk (${this.compress.value ? 'compressed' : 'uncompressed'}): ${bytes(this.bytesOnDisk)}\n`
    );
  }

  /** Whether a URI that is marked as a revisit still gets a record, where it would have got a response. */
  writesRevisits(_subject: Overlaid): boolean {
    return true;
  }

  protected describeCrawl(): string {
    return describeCrawl(this.metadataProvider.value, this.improvements.value);
  }

  /** The visit's records, or the reason for writing none. */
  protected abstract recordsOf(uri: CrawlUri): WarcRecord[] | 'status' | 'scheme';

  protected override appliesTo({ status, visit }: CrawlUri): boolean {
    return status > 0 && visit.contentSize > 0;
  }

  /** Unwritten content that is unchanged still lies in the file that held it last time. */
  protected override skipped({ visit }: CrawlUri): void {
    const [latest, previous] = visit.fetchHistory ?? [];
    if (visit.revisit?.kind === 'identicalDigest' && latest && previous) latest.writeTag = previous.writeTag;
  }

  protected handle(uri: CrawlUri): Step | Promise<Step> {
    const isSkipped = this.skipIdenticalDigests.value && uri.visit.revisit?.kind === 'identicalDigest';
    const built = isSkipped ? 'identicalDigest' : this.recordsOf(uri);
    if (typeof built === 'string') {
      uri.visit.annotate(`unwritten:${built}`);
      return this.skipped(uri);
    }
    const records = this.improvements.value.warc11.value ? built.map(asWarc11) : built;
    // `map` gives another kind of array once it is optimized, and all that reads it would be compiled again.
    const lengths: number[] = [];
    for (const record of records) lengths.push(blockLength(record));
    if (lengths.some((length) => length > RecordEncoder.MEMORY_BYTES)) return this.#writeLarge(uri, records, lengths);
    const encoder = this.#encoder(this.compress.value);
    const members: Buffer[] = [];
    const sizes: number[] = [];
    for (let i = 0; i < records.length; i++) {
      members.push(encoder.encode(records[i]!, lengths[i]));
      sizes.push(members[i]!.length);
    }
    this.append.emit(uri, undefined, members);
    if (this.totals.isWanted) this.totals.count(uri, records, sizes);
    return this.#written(uri, records, lengths, sizes);
  }

  #encoder(isGzip: boolean): RecordEncoder {
    const level = isGzip ? this.compressionLevel.value : undefined;
    if (this.#madeEncoder === undefined || this.#madeEncoder.level !== level)
      this.#madeEncoder = new RecordEncoder(level, (bytes) => this.plainBytes.add(bytes));
    return this.#madeEncoder;
  }

  async #writeLarge(uri: CrawlUri, records: WarcRecord[], lengths: number[]): Promise<Step> {
    const scratchPath = this.#worker.scratchPath();
    const sizes: number[] = [];
    const isGzip = this.compress.value;
    const size = await writeRecordFile(uri.visit, scratchPath, this.#encoder(isGzip).encodeInPieces(records, sizes));
    this.append.emit(uri, [scratchPath, size, isGzip]);
    if (this.totals.isWanted) this.totals.count(uri, records, sizes);
    return this.#written(uri, records, lengths, sizes);
  }

  #written(crawlUri: CrawlUri, records: WarcRecord[], lengths: number[], sizes: number[]): Step | Promise<Step> {
    const { uri, visit } = crawlUri;
    if (this.improvements.value.cdxjIndex.value) this.indexed.emit(crawlUri, indexedParts(crawlUri, records, sizes));
    const digestHistory = visit.get(DIGEST_HISTORY);
    visit.warcNovelRecords = visit.warcNovelBytes = 0;
    let size = 0;
    records.forEach(({ type, id, date, written }, i) => {
      written?.(size);
      size += sizes[i]!;
      if (type === 'revisit') {
        this.revisitRecords.add();
        if (digestHistory?.original && visit.revisit?.kind === 'identicalDigest') digestHistory.original.count++;
      } else if (type === 'response' || type === 'resource') {
        visit.warcNovelRecords++;
        visit.warcNovelBytes += lengths[i]!;
        if (digestHistory)
          digestHistory.original = {
            url: uri.href,
            date: isoSeconds(date),
            recordId: id,
            count: 1,
            framing: framingOf(visit),
          };
      }
    });
    this.contentBytes.add(visit.warcNovelBytes);
    if (records.length > 0) this.urisWritten.add();
    if (visit.fetchHistory?.[0]) visit.fetchHistory[0].writeTag = '';

    // A Heritrix quirk: the limit stops neither the writing nor the crawl, which runs dry for want of new links.
    const limit = this.maxTotalBytesToWrite.value;
    if (limit > 0) return this.totalOnDisk.ask().then((total) => (total + size >= limit ? 'finish' : undefined));
  }

  #append(scratch: ScratchRecord | undefined, { visit }: CrawlUri, bytes: Buffer): void {
    const before = this.bytesOnDisk.value;
    const { name, offset, length } = this.#series!.append(scratch, bytes, this.maxFileSizeBytes.value);
    visit.addExtraInfo('warcFilename', name);
    visit.addExtraInfo('warcFileOffset', offset);
    this.bytesOnDisk.add(length);

    const limit = this.maxTotalBytesToWrite.value;
    if (before < limit && this.bytesOnDisk.value >= limit) {
      this.#main.log('INFO', `maxTotalBytesToWrite (${limit}) is reached: links are no longer followed`);
    }
  }

  #warcinfo(fileName: string, isGzip: boolean): Buffer {
    const record: WarcRecord = {
      type: 'warcinfo',
      id: newRecordId(),
      date: Date.now(),
      headers: [['WARC-Filename', fileName]],
      contentType: WARC_FIELDS,
      block: this.describeCrawl(),
    };
    const bytes = this.#encoder(isGzip).encode(this.improvements.value.warc11.value ? asWarc11(record) : record);
    this.totals.countOnMain(record, bytes.length);
    this.bytesOnDisk.add(bytes.length);
    return bytes;
  }
}
