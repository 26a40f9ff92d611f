import { readFileSync } from 'node:fs';
import { WARCParser } from 'warcio';

/** A file's records as warcio reads them. Header names are in lower case. */
export async function recordsIn(path) {
  const records = [];
  const parser = new WARCParser([readFileSync(path)], { parseHttp: false });
  for await (const record of parser) {
    const headers = Object.fromEntries(
      [...record.warcHeaders.headers].map(([name, value]) => [name.toLowerCase(), value]),
    );
    records.push({
      type: record.warcType,
      headers,
      offset: parser.offset,
      block: Buffer.from(await record.readFully()),
    });
  }
  return records;
}
