import { createHash } from 'node:crypto';
import { setMaxListeners } from 'node:events';
import { autowired, bean, boolean, int, listOf, perUri, string, type Report } from '../container/index.js';
import {
  CrawlController,
  Effect,
  Hop,
  LinkContext,
  LoggerModule,
  VisitKey,
  type CrawlUri,
  type LifeCycle,
  type RecordSource,
  type SideLog,
  type WorkerContext,
} from '../crawl/index.js';
import { base32 } from '../java/index.js';
import { Uri } from '../uri/index.js';
import { newRecordId, type WarcRecord } from '../warc/index.js';
import { Extractor, MAX_UNMETERED_OUTLINKS } from './extractor.js';
import { noteMissingValue } from './java-error.js';
import type { LinkCollector } from './link-collector.js';
import { isProgram } from './video/is-program.js';
import { readVideoList } from './video/read-video-list.js';
import { captureColumns, pageLine, videoLine } from './video/video-log-lines.js';

const MARK = 'youtube-dl:';
const RECORD_TYPE = 'application/vnd.youtube-dl_formats+json;charset=utf-8';
const PAGE_TYPE = /^(?:text\/(?:html|vnd\.wap\.wml)|application\/(?:xhtml|vnd\.wap\.(?:wml|xhtml)))/i;
const MAX_PAGE_BYTES = 200_000_000;
const MAX_OUTPUT_BYTES = 64 * 1024 * 1024;
const DESCRIPTION = new VisitKey<Buffer>('youtube-dl-json');

/**
 * Asks yt-dlp for the videos of each page, and follows them as parts of the page. Named in a WARC writer's `chain`, it
 * also archives the answer as a metadata record.
 */
@bean('org.archive.modules.extractor.ExtractorYoutubeDL')
export class YoutubeDlExtractor extends Extractor implements LifeCycle, RecordSource {
  readonly processArguments = perUri(
    listOf(string),
    [
      'yt-dlp',
      '--ignore-config',
      '--simulate',
      '--dump-single-json',
      '-S vcodec:h264,res:720,acodec:aac',
      '--no-cache-dir',
      '--no-playlist',
      '--playlist-end=1000',
    ],
    "The program and its arguments. The page's address is added as the last one.",
  );
  readonly logMetadataRecord = perUri(boolean, true, 'Gives each metadata record a line in crawl.log.');
  readonly skipSuperResolution = perUri(boolean, false, 'Skips videos that YouTube has scaled up.');
  readonly timeoutSeconds = perUri(int, 600, 'The program is then killed. Heritrix has no such limit.', {
    min: 1,
    max: 86_400,
  });
  readonly crawlerLoggerModule = autowired(LoggerModule, 'Holds the log of videos, which is named after this bean.');
  readonly crawlController = autowired(CrawlController, 'Not used.', { optional: true });

  readonly logRecord = new Effect<[digest: string, size: number, offset: number]>(([digest, size, offset], page) => {
    const record = page.createLink(Uri.resolve(page.uri, MARK + page.uri.href), LinkContext.Embed, Hop.Inferred);
    const { warcFilename, warcFileOffset } = page.visit.extraInfo ?? {};
    record.status = 204;
    Object.assign(record.visit, { toe: page.visit.toe, contentType: RECORD_TYPE, contentSize: size, digest });
    record.visit.extraInfo = { warcFilename, warcFileOffset: Number(warcFileOffset) + offset, contentSize: size };
    record.visit.annotate(MARK);
    this.crawlerLoggerModule.value.logUnfetched(record);
  });

  readonly recordBuilder = {
    appliesTo: ({ visit }: CrawlUri): boolean => visit.get(DESCRIPTION) !== undefined,
    build: (uri: CrawlUri, concurrentTo: string | undefined): WarcRecord => this.#record(uri, concurrentTo),
  };

  #log!: SideLog;
  #leaseSignal: WorkerContext['leaseSignal'];
  readonly #stopping = new AbortController();

  checkBeforeLaunch(report: Report): void {
    const [program = ''] = this.processArguments.base;
    if (!this.enabled.base || isProgram(program)) return;
    const remedy = 'Install it (pip install yt-dlp), or give its full path as the first of these arguments.';
    report(`the program "${program}" was not found. ${remedy}`, 'processArguments');
  }

  startOnMain(): void {
    this.#log = this.crawlerLoggerModule.value.sideLog(this.beanName);
  }

  startOnWorker(worker: WorkerContext): void {
    this.#leaseSignal = worker.leaseSignal;
    this.#log = this.crawlerLoggerModule.value.sideLog(this.beanName);
    setMaxListeners(0, this.#stopping.signal);
  }

  stopOnWorker(): void {
    this.#stopping.abort();
  }

  protected override linkLimit(): number {
    return MAX_UNMETERED_OUTLINKS;
  }

  protected override appliesTo(uri: CrawlUri): boolean {
    const { annotations, contentLength, contentType } = uri.visit;
    if (markOf(uri) !== undefined) return true;
    const isPage = uri.status === 200 && contentLength > 0 && contentLength < MAX_PAGE_BYTES;
    return isPage && PAGE_TYPE.test(contentType) && !annotations.includes('receivedFromAMQP');
  }

  protected extract(uri: CrawlUri, links: LinkCollector): void | Promise<void> {
    const mark = markOf(uri);
    if (mark === undefined) return this.#findVideos(uri, links);
    const page = String(uri.data?.videoPage ?? 'null null null');
    if (uri.status < 300 || uri.status >= 400) return void this.#log.write(videoLine(uri, mark, page));
    for (const link of uri.visit.outlinks.all) if (link.lastHop === Hop.Redirect) markAsVideo(link, mark, page);
  }

  async #findVideos(page: CrawlUri, links: LinkCollector): Promise<void> {
    const { visit, uri } = page;
    const { runProgram } = await import('./video/run-program.js');
    const signals = [this.#stopping.signal, this.#leaseSignal?.() ?? []].flat();
    const limits = { seconds: this.timeoutSeconds.for(page), bytes: MAX_OUTPUT_BYTES, signals };
    const { output, fault } = await runProgram([...this.processArguments.for(page), uri.href], limits);
    if (fault !== undefined) {
      visit.annotate('ydlFailed');
      visit.addNonFatalFailure({ name: 'java.io.IOException', message: fault });
    }
    const list = readVideoList(output.toString(), this.skipSuperResolution.for(page));
    if (list === undefined) return noteMissingValue(visit, 'what yt-dlp printed is not JSON');
    const { videos, pages } = list;
    videos.forEach((address, index) => {
      try {
        const link = links.addOrThrow(address, LinkContext.Embed, Hop.Embed, uri);
        if (link !== undefined) markAsVideo(link, `${MARK}${index + 1}/${videos.length}`, captureColumns(page));
      } catch (error) {
        links.logUnusable(error, address);
      }
    });
    for (const address of pages) links.add(address, LinkContext.Link, Hop.Link, uri);
    if (videos.length === 0) return;
    visit.annotate(MARK + videos.length);
    visit.set(DESCRIPTION, output);
    this.#log.write(pageLine(page, MARK + videos.length));
  }

  #record(uri: CrawlUri, concurrentTo: string | undefined): WarcRecord {
    const block = uri.visit.get(DESCRIPTION)!;
    const digest = `sha1:${base32(createHash('sha1').update(block).digest())}`;
    return {
      type: 'metadata',
      id: newRecordId(),
      targetUri: MARK + uri.uri.href,
      date: uri.visit.fetchBegan,
      headers: concurrentTo === undefined ? [] : [['WARC-Concurrent-To', `<${concurrentTo}>`]],
      contentType: RECORD_TYPE,
      block,
      written: (offset) => {
        if (this.logMetadataRecord.for(uri)) this.logRecord.emit(uri, [digest, block.length, offset]);
      },
    };
  }
}

function markOf({ visit }: CrawlUri): string | undefined {
  return visit.annotations.find((annotation) => annotation.startsWith(MARK));
}

function markAsVideo(link: CrawlUri, mark: string, videoPage: string): void {
  link.visit.annotate(mark);
  link.keep('videoPage', videoPage);
}
