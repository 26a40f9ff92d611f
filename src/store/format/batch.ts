import { ByteReader } from './byte-reader.js';

// A record of a LevelDB log is a batch: the number of its first change, their count, and the changes.
const HEAD = 12;
const PUT = 1;

export const firstNumberOf = (batch: Buffer): number => Number(batch.readBigUInt64LE(0));

export const lastNumberOf = (batch: Buffer): number => firstNumberOf(batch) + batch.readUInt32LE(8) - 1;

/** A deletion has no value. */
export function* changesIn(batch: Buffer): Generator<[key: Buffer, value: Buffer | undefined]> {
  for (const reader = new ByteReader(batch.subarray(HEAD)); reader.hasMore;) {
    const isPut = reader.varint() === PUT;
    yield [reader.take(), isPut ? reader.take() : undefined];
  }
}
