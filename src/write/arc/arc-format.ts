// The records of an ARC file, version 1.1, before compression.
import { hostname } from 'node:os';
import { gzipSync } from 'node:zlib';
import { type CrawlMetadata, type CrawlUri, VERSION } from '../../crawl/index.js';
import { timestamp14 } from '../../java/index.js';
import { ownAddress } from '../describe-crawl.js';

const LEGEND = '\n1 1 InternetArchive\nURL IP-address Archive-date Content-type Archive-length\n';
const NAMESPACES =
  'xmlns:dc="http://purl.org/dc/elements/1.1/" xmlns:dcterms="http://purl.org/dc/terms/" ' +
  'xmlns:arc="http://archive.org/arc/1.0/" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" ' +
  'xmlns="http://archive.org/arc/1.0/" ' +
  'xsi:schemaLocation="http://archive.org/arc/1.0/ http://www.archive.org/arc/1.0/arc.xsd"';
const FORMAT_PAGE = 'http://www.archive.org/web/researcher/ArcFileFormat.php';
const ENTITIES: Record<string, string> = { '&': 'amp', '<': 'lt', '>': 'gt', '"': 'quot', "'": 'apos' };
/** A gzip header with the empty `LX` field by which older tools know a compressed ARC. */
const MARKED_GZIP_HEADER = Buffer.from('1f8b0804000000000003' + '08004c58040000000000', 'hex');
const PLAIN_GZIP_HEADER_BYTES = 10;
/** Keeps the whole line within the 4 KiB that readers take. */
const MAX_TYPE_LENGTH = 512;
const NEW_LINE = Buffer.from('\n');

/** The record that starts a file. */
export function fileDescription(fileName: string, metadata: CrawlMetadata, isCompressed: boolean): Buffer {
  const body = LEGEND + metadataXml(metadata);
  // Heritrix quirk: an uncompressed file goes by the name that it has while it is open.
  const name = isCompressed ? fileName.replace(/\.gz$/, '') : `${fileName}.open`;
  const record = `filedesc://${name} 0.0.0.0 ${timestamp14(Date.now())} text/plain ${body.length - 1}${body}\n`;
  if (!isCompressed) return Buffer.from(record);
  return Buffer.concat([MARKED_GZIP_HEADER, gzipSync(record).subarray(PLAIN_GZIP_HEADER_BYTES)]);
}

export function* arcRecord({ uri, visit }: CrawlUri): Iterable<Buffer> {
  const response = visit.recording?.response;
  const address = visit.serverAddress ?? visit.host?.address ?? '0.0.0.0';
  const type = /^[^\0- ;,]*/.exec(visit.contentType)![0].slice(0, MAX_TYPE_LENGTH) || 'no-type';
  yield Buffer.from(`${uri.href} ${address} ${timestamp14(visit.fetchBegan)} ${type} ${response?.size ?? 0}\n`);
  yield* response?.pieces() ?? [];
  yield NEW_LINE;
}

function metadataXml(metadata: CrawlMetadata): string {
  const elements = Object.entries({
    'arc:software': `inheritrix ${VERSION}`,
    'arc:hostname': hostname(),
    'arc:ip': ownAddress(),
    'dcterms:isPartOf': metadata.jobName.value,
    'dc:description': metadata.description.value,
    'arc:operator': metadata.operator.value,
    'arc:http-header-user-agent': metadata.ownUserAgent({ overlay: undefined }),
    'arc:http-header-from': metadata.operatorFrom.base,
    'arc:robots': metadata.robotsPolicyName.base,
    'dc:format': 'ARC file version 1.1',
  }).map(([name, text = '']) => `<${name}>${asciiXml(text)}</${name}>\n`);
  return (
    `<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n<arcmetadata ${NAMESPACES}>\n${elements.join('')}` +
    `<dcterms:conformsTo xsi:type="dcterms:URI">${FORMAT_PAGE}</dcterms:conformsTo>\n</arcmetadata>\n`
  );
}

function asciiXml(text: string): string {
  return text.replace(/[&<>"']|[^\0-\x7f]/gu, (found) => `&${ENTITIES[found] ?? `#${found.codePointAt(0)}`};`);
}
