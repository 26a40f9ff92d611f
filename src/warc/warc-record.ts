import { randomUUID } from 'node:crypto';

export type RecordType = 'warcinfo' | 'response' | 'resource' | 'request' | 'metadata' | 'revisit';
export type Header = readonly [name: string, value: string];

/** Bytes that may be too many to hold in memory. */
export interface StreamedBlock {
  readonly size: number;
  pieces(): Iterable<Uint8Array>;
}

export interface WarcRecord {
  /** 1.0 unless given. */
  readonly version?: '1.1';
  readonly type: RecordType;
  /** Without angle brackets. */
  readonly id: string;
  readonly targetUri?: string;
  /** Milliseconds since 1970. */
  readonly date: number;
  readonly headers: readonly Header[];
  readonly contentType: string;
  /** Text is written as UTF-8. */
  readonly block: string | Uint8Array | StreamedBlock;
  /** Hears, once the record is on its way to a file, how far it lies behind the first record of its visit. */
  readonly written?: (offset: number) => void;
}

export function newRecordId(): string {
  return `urn:uuid:${randomUUID()}`;
}

export function blockLength({ block }: WarcRecord): number {
  return typeof block === 'string' ? Buffer.byteLength(block) : block instanceof Uint8Array ? block.length : block.size;
}
