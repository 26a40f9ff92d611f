import { createReadStream } from 'node:fs';
import { WARCParser } from 'warcio';

export interface WarcRecord {
  file: string;
  type: string;
  url: string;
  /** Names are in lower case. */
  headers: Record<string, string>;
  /** The whole block, HTTP head included. */
  block: Buffer;
}

/** Reads with warcio, which shares no code with our writer. */
export async function readWarc(file: string): Promise<WarcRecord[]> {
  const records = [];
  for await (const record of new WARCParser(createReadStream(file), { parseHttp: false })) {
    const headers = Object.fromEntries(
      [...record.warcHeaders.headers].map(([name, value]) => [name.toLowerCase(), value]),
    );
    const block = Buffer.from(await record.readFully(false));
    records.push({ file, type: record.warcType, url: record.warcTargetURI ?? '', headers, block });
  }
  return records;
}
