import { createHash } from 'node:crypto';
import { appendFileSync, createReadStream, statSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { ZipFile } from 'yazl';
import { VERSION } from '../crawl/index.js';
import { captureOfRecord, type Capture } from '../recrawl/index.js';
import { streamWhole, writeSorted } from '../store/index.js';
import { cdxjLine, postedQueryOf, readWarc, type IndexedCapture } from '../warc/index.js';
import { protectCrawlFile } from './protect-crawl-file.js';
import { SourceError } from './source-error.js';
import { readVisitMetadata } from './visit-metadata.js';
import { forgiveTornEnd } from './whole-records.js';
import { withScratchFolder } from './with-scratch-folder.js';

type Files = Map<string, string>;
/** For each WARC that a crash has torn, where its whole records end. */
type Ends = Map<string, number>;

const MAX_REQUEST_BYTES = 16 << 20;
const PAGES_HEADER = { format: 'json-pages-1.0', id: 'pages', title: 'Seeds' };

/** Packs WARCs of either engine with an index and a list of their seeds. Returns how many of each it holds. */
export async function writeWacz(
  warcs: readonly string[],
  path: string,
  title: string,
  warn: (message: string) => void,
): Promise<{ warcs: number; captures: number; pages: number }> {
  for (const written of [path, `${path}.part`]) await protectCrawlFile(written);
  return withScratchFolder(async (folder) => {
    const files: Files = new Map(warcs.map((warc) => [`archive/${basename(warc)}`, warc]));
    if (files.size < warcs.length)
      throw new SourceError('Two of the WARCs have the same name, and a WACZ needs them distinct.');
    const [index, pages] = [join(folder, 'index'), join(folder, 'pages')];
    const counts = { captures: 0, pages: 0 };
    writeFileSync(pages, `${JSON.stringify(PAGES_HEADER)}\n`);
    const addPage = ({ url, time }: Capture): void =>
      appendFileSync(
        pages,
        `${JSON.stringify({ id: String(++counts.pages), url, ts: new Date(time).toISOString(), title: url })}\n`,
      );
    const ends: Ends = new Map();
    async function* lines(): AsyncGenerator<string, void> {
      for (const warc of warcs) {
        for await (const line of indexLines(warc, addPage, ends, warn)) yield (counts.captures++, line);
        if (ends.get(warc) === 0) files.delete(`archive/${basename(warc)}`);
      }
    }
    await writeSorted(lines(), index, join(folder, 'sorting'));
    const packed = files.size;
    if (packed === 0) throw new SourceError('No WARC has a whole record, so there is nothing to pack.');
    await pack(files.set('indexes/index.cdx', index).set('pages/pages.jsonl', pages), ends, path, title);
    return { ...counts, warcs: packed };
  });
}

/** A record's length is known only when the next one begins, and its request follows it. */
async function* indexLines(
  path: string,
  addPage: (capture: Capture) => void,
  ends: Ends,
  warn: (message: string) => void,
): AsyncGenerator<string, void> {
  let waiting: IndexedCapture | undefined;
  let [last, lastOffset]: [Capture | undefined, number] = [undefined, -1];
  const { size } = statSync(path);
  try {
    for await (const record of readWarc(path)) {
      const { offset } = record;
      if (offset === lastOffset)
        throw new SourceError(`${path} is compressed as a whole. Replay needs each record compressed by itself.`);
      lastOffset = offset;
      const url = record.header('WARC-Target-URI')?.replace(/^<(.*)>$/, '$1') ?? '';
      if (
        waiting?.url === url &&
        record.header('WARC-Type') === 'request' &&
        Number(record.header('Content-Length')) < MAX_REQUEST_BYTES
      )
        waiting.posted = postedQueryOf(await buffer(record.block()));
      if (waiting) yield cdxjLine({ ...waiting, length: offset - waiting.offset });
      waiting = undefined;
      if (!/^https?:/i.test(url) || record.header('WARC-Type') === 'request') continue;
      if (record.header('WARC-Type') === 'metadata' && last?.url === url && last.status === 200) {
        if ((await readVisitMetadata(record))?.hopPath === '') addPage(last);
        continue;
      }
      const capture = await captureOfRecord(record, path);
      if (capture === undefined) continue;
      const { time: date, isRevisit, digest, headers, file: filename } = (last = capture);
      const [status, contentType] = [headers?.size ? capture.status : undefined, headers?.get('content-type')];
      waiting = { url, date, isRevisit, contentType, status, digest, length: 0, offset, filename };
    }
  } catch (error) {
    ends.set(path, await forgiveTornEnd(error, { path, size, offset: lastOffset }, warn));
  }
  const end = ends.get(path) ?? size;
  if (waiting && waiting.offset < end) yield cdxjLine({ ...waiting, length: end - waiting.offset });
}

async function pack(files: Files, ends: Ends, path: string, title: string): Promise<void> {
  const read = (file: string) => createReadStream(file, { end: (ends.get(file) ?? Infinity) - 1 });
  const resources = [];
  for (const [name, file] of files) {
    resources.push({
      name: basename(name)
        .toLowerCase()
        .replace(/[^a-z\d._-]/g, '-'),
      path: name,
      hash: await hashOf(read(file)),
      bytes: ends.get(file) ?? statSync(file).size,
    });
  }
  const about = {
    profile: 'data-package',
    wacz_version: '1.1.1',
    title,
    created: new Date().toISOString(),
    software: `inheritrix ${VERSION}`,
  };
  const manifest = Buffer.from(JSON.stringify({ ...about, resources }, undefined, 2));
  const zip = new ZipFile();
  // Readers fetch ranges of the archive, so it is stored as it is.
  for (const [name, file] of files) {
    const size = ends.get(file);
    if (size === undefined) zip.addFile(file, name, { compress: false });
    else
      zip.addReadStream(
        read(file).on('error', (error) => zip.emit('error', error)),
        name,
        { compress: false, size },
      );
  }
  zip.addBuffer(manifest, 'datapackage.json');
  zip.addBuffer(
    Buffer.from(JSON.stringify({ path: 'datapackage.json', hash: await hashOf([manifest]) })),
    'datapackage-digest.json',
  );
  zip.end();
  await streamWhole(path, (draft) => {
    zip.on('error', (error: Error) => draft.destroy(error));
    return pipeline(zip.outputStream, draft);
  });
}

async function hashOf(pieces: AsyncIterable<Buffer> | Iterable<Buffer>): Promise<string> {
  const hash = createHash('sha256');
  for await (const piece of pieces) hash.update(piece);
  return `sha256:${hash.digest('hex')}`;
}
