import { hostname, networkInterfaces } from 'node:os';
import { type CrawlMetadata, type Improvements, VERSION } from '../crawl/index.js';
import { warcField } from '../warc/index.js';

const FORMAT_10 = {
  format: 'WARC File Format 1.0',
  conformsTo: 'http://bibnum.bnf.fr/WARC/WARC_ISO_28500_version1_latestdraft.pdf',
};
const FORMAT_11 = {
  format: 'WARC File Format 1.1',
  conformsTo: 'https://iipc.github.io/warc-specifications/specifications/warc-format/warc-1.1/',
};

/** The block of a warcinfo record. */
export function describeCrawl(metadata: CrawlMetadata, improvements: Improvements): string {
  const fields = {
    software: `inheritrix/${VERSION}`,
    ip: ownAddress(),
    hostname: hostname(),
    ...(improvements.warc11.value ? FORMAT_11 : FORMAT_10),
    operator: metadata.operator.value,
    publisher: metadata.organization.value,
    audience: metadata.audience.value,
    isPartOf: metadata.jobName.value,
    description: metadata.description.value,
    robots: metadata.robotsPolicyName.base.toLowerCase(),
    'http-header-user-agent': metadata.ownUserAgent({ overlay: undefined }),
    'http-header-from': metadata.operatorFrom.base,
    improvements: improvements.describe(),
  };
  const lines = Object.entries(fields).map(([name, value]) => (value?.trim() ? warcField(name, value) : ''));
  return `${lines.join('')}\r\n`;
}

/** Read from the interfaces, because looking up the host's own name can take seconds. */
export function ownAddress(): string | undefined {
  try {
    const addresses = Object.values(networkInterfaces()).flatMap((list) => list ?? []);
    return addresses.find(({ family, internal }) => family === 'IPv4' && !internal)?.address ?? '127.0.0.1';
  } catch {
    return undefined;
  }
}
