import type { StoredRecord } from '../warc/index.js';

const MAX_METADATA_BYTES = 64 << 20;

export interface VisitMetadata {
  via: string;
  hopPath: string;
  /** Each as its target, its hop and its context, with spaces between. */
  outlinks: string[];
}

/** Nothing for a metadata record of another kind than the one that describes a visit. */
export async function readVisitMetadata(record: StoredRecord): Promise<VisitMetadata | undefined> {
  const isFields = record.header('Content-Type') === 'application/warc-fields';
  if (!isFields || Number(record.header('Content-Length')) > MAX_METADATA_BYTES) return undefined;
  const pieces = [];
  for await (const piece of record.block()) pieces.push(piece);
  const lines = Buffer.concat(pieces).toString().split('\r\n');
  const valuesOf = (label: string) =>
    lines.filter((line) => line.startsWith(label)).map((line) => line.slice(label.length));
  return {
    via: valuesOf('via: ')[0] ?? '',
    hopPath: valuesOf('hopsFromSeed: ')[0] ?? '',
    outlinks: valuesOf('outlink: '),
  };
}
