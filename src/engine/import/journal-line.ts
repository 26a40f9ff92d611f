import { CrawlUri } from '../../crawl/index.js';
import { Uri, UriError } from '../../uri/index.js';

/** A line of a recovery log: `TAG URI [HOPS [VIA [CONTEXT]]]`. */
export interface JournalLine {
  /** Empty in a plain list of URIs. */
  tag: string;
  address: string;
  hopPath: string;
  via: string;
  context: string;
}

const NOTE = /^[TE] \d{4}/;
const HOP_PATH = /^(?:(?:\d+\+)?[A-Z]*|-)$/;

/** Nothing for a time stamp or an error note. */
export function splitJournalLine(text: string): JournalLine | undefined {
  if (NOTE.test(text)) return undefined;
  const fields = text.split(/\s+/);
  const tag = fields[0]!.length === 2 ? fields.shift()! : '';
  const [address = '', hopPath = '', via = '', context = ''] = fields;
  return { tag, address, hopPath, via: via.length > 1 ? via : '', context };
}

/** Throws a `UriError` that says what is wrong. */
export function uriOfLine({ address, hopPath, via, context }: Omit<JournalLine, 'tag'>): CrawlUri {
  if (/[\ufffd\0]/.test(address + via)) throw new UriError('it is not valid UTF-8; save the file in that encoding');
  if (!HOP_PATH.test(hopPath)) {
    throw new UriError(`"${hopPath.slice(0, 40)}" is no hop path; write a space within a URI as %20`);
  }
  return new CrawlUri(Uri.parse(address), hopPath, via ? Uri.parse(via) : undefined, context);
}
