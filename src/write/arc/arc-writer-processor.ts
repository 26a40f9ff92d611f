import { gzipSync } from 'node:zlib';
import {
  autowired,
  bean,
  boolean,
  ignored,
  int,
  listOf,
  long,
  resultPath,
  setting,
  string,
} from '../../container/index.js';
import {
  Counter,
  CrawlMetadata,
  type CrawlUri,
  Effect,
  type LifeCycle,
  type MainContext,
  Processor,
  Query,
  ServerCache,
  Status,
  type Step,
  type WorkerContext,
  writeRecordFile,
} from '../../crawl/index.js';
import { gzipPieces, RecordEncoder } from '../../warc/index.js';
import { isFtp, isHttp } from '../record-parts.js';
import { type ScratchRecord, WarcFileSeries } from '../warc-file-series.js';
import { arcRecord, fileDescription } from './arc-format.js';

const ONE_FILE = 'Records are compressed on all cores and appended to one file at a time, so there is no pool.';
const COMMITTED = 'Records are written with each commit of the crawl state.';

/** Writes ARC files, the format before WARC. A worker compresses each record, and main appends it. */
@bean('org.archive.modules.writer.ARCWriterProcessor')
export class ArcWriterProcessor extends Processor implements LifeCycle {
  readonly compress = setting(boolean, true, 'Compresses each record with gzip.');
  readonly prefix = setting(string, 'WEB', 'Fills ${prefix} in the template.');
  readonly template = setting(
    string,
    '${prefix}-${timestamp17}-${serialno}-${heritrix.pid}~${heritrix.hostname}~${heritrix.port}',
    'The name of a file without its extension. It may also use ${timestamp14} and any -D property.',
  );
  readonly directory = setting(resultPath, '${launchId}', 'What relative store paths start from.');
  readonly storePaths = setting(listOf(resultPath), ['arcs'], 'The folders for the files, used in turn.', {
    under: this.directory,
    check: (folders) => (folders.length === 0 ? 'at least one folder is needed' : undefined),
  });
  readonly maxFileSizeBytes = setting(long, 100_000_000, 'A file is closed once it is larger; -1 is no limit.');
  readonly maxTotalBytesToWrite = setting(
    long,
    0,
    'From this total on, written URIs skip the rest of the chain, so their links are not followed; 0 is no limit.',
  );
  readonly skipIdenticalDigests = setting(boolean, false, 'Writes nothing for content that is already archived.');
  readonly startNewFilesOnCheckpoint = setting(boolean, true, 'Closes the current file at each checkpoint.');
  readonly metadataProvider = autowired(CrawlMetadata, 'Describes the crawl at the start of each file.');
  readonly serverCache = autowired(ServerCache, "Not used: a host's address comes with each URI.", { optional: true });
  readonly poolMaxActive = ignored(int, 1, ONE_FILE);
  readonly maxWaitForIdleMs = ignored(int, 500, ONE_FILE);
  readonly frequentFlushes = ignored(boolean, true, COMMITTED);
  readonly writeBufferSize = ignored(int, 262_144, COMMITTED);

  readonly bytesOnDisk = new Counter();
  readonly totalOnDisk = new Query<void, number>(() => this.bytesOnDisk.value);
  readonly append = new Effect<ScratchRecord | undefined>((scratch, { visit }, bytes) => {
    const { name, length } = this.#series!.append(scratch, bytes, this.maxFileSizeBytes.value);
    visit.addExtraInfo('arcFilename', name);
    this.bytesOnDisk.add(length);
  });

  #series: WarcFileSeries | undefined;
  #worker!: WorkerContext;

  get folders(): string[] {
    return this.storePaths.value.map((folder) => folder.under(this.directory.value).resolve());
  }

  startOnMain(main: MainContext): void {
    this.#series = new WarcFileSeries(main, {
      key: this.beanName || this.append.name,
      folders: this.folders,
      template: this.template.value,
      prefix: this.prefix.value,
      extension: '.arc',
      warcinfo: (fileName, isGzip) => {
        const bytes = fileDescription(fileName, this.metadataProvider.value, isGzip);
        this.bytesOnDisk.add(bytes.length);
        return bytes;
      },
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

  protected override appliesTo({ status, visit }: CrawlUri): boolean {
    return status > 0 && visit.contentSize > 0;
  }

  /** Unwritten content that is unchanged still lies in the file that held it last time. */
  protected override skipped({ visit }: CrawlUri): void {
    const [latest, previous] = visit.fetchHistory ?? [];
    if (visit.revisit?.kind === 'identicalDigest' && latest && previous) latest.writeTag = previous.writeTag;
  }

  protected async handle(uri: CrawlUri): Promise<Step> {
    const { visit } = uri;
    const objection = this.#objectionTo(uri);
    if (objection !== undefined) {
      visit.annotate(`unwritten:${objection}`);
      return this.skipped(uri);
    }
    const isLarge = (visit.recording?.response.size ?? 0) > RecordEncoder.MEMORY_BYTES;
    const size = isLarge ? await this.#writeLarge(uri) : this.#write(uri);
    if (visit.fetchHistory?.[0]) visit.fetchHistory[0].writeTag = '';
    const limit = this.maxTotalBytesToWrite.value;
    if (limit > 0 && (await this.totalOnDisk.ask()) + size >= limit) return 'finish';
  }

  #objectionTo(uri: CrawlUri): string | undefined {
    if (this.skipIdenticalDigests.value && uri.visit.revisit?.kind === 'identicalDigest') return 'identicalDigest';
    if (isFtp(uri)) return undefined;
    if (isHttp(uri)) return uri.visit.httpMethod ? undefined : 'status';
    const { scheme } = uri.uri;
    if (scheme !== 'dns' && scheme !== 'whois') return 'scheme';
    return uri.status === (scheme === 'dns' ? Status.DnsSuccess : Status.WhoisSuccess) ? undefined : 'status';
  }

  #write(uri: CrawlUri): number {
    const plain = Buffer.concat([...arcRecord(uri)]);
    const bytes = this.compress.value ? gzipSync(plain) : plain;
    this.append.emit(uri, undefined, [bytes]);
    return bytes.length;
  }

  async #writeLarge(uri: CrawlUri): Promise<number> {
    const scratchPath = this.#worker.scratchPath();
    const plain = arcRecord(uri);
    const isGzip = this.compress.value;
    const size = await writeRecordFile(uri.visit, scratchPath, isGzip ? gzipPieces(plain) : plain);
    this.append.emit(uri, [scratchPath, size, isGzip]);
    return size;
  }
}
