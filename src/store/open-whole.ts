import type { ClassicLevel } from 'classic-level';
import { changesIn } from './format/batch.js';
import { StoreError, storeErrorOf } from './store-error.js';
import { catalogueOf, verifyLogs, type Logs } from './verify/verify-store.js';
import { noteWriteCount } from './write-count.js';

const MOST_TRIES = 3;
const AS_BYTES = { keyEncoding: 'buffer', valueEncoding: 'buffer' };

/**
 * LevelDB skips what it fails to read of a log, deletes the log, and opens as if all were well. So the logs are read
 * beforehand, and written again if need be. Returns the number of changes that the store has taken.
 */
export async function openWhole(level: ClassicLevel, logs: Logs): Promise<number> {
  try {
    for (let tries = 1; ; tries++) {
      // If it fails to see CURRENT, it would start afresh and delete every table.
      await level.open({ createIfMissing: logs.writeCount === 0 });
      const isWhole = await hasTaken(level, logs).catch(() => undefined);
      if (isWhole) return logs.writeCount;
      // If the writing fails too, the changes are gone. A count that the store falls short of then has it refused.
      noteWriteCount(level.location, logs.writeCount + Number(isWhole === false && !logs.lossWouldShow));
      await writeAgain(level, logs)
        .then(() => noteWriteCount(level.location, logs.writeCount))
        .finally(() => level.close());
      if (tries === MOST_TRIES) throw new StoreError('ERR_STORE_IO', `the log in ${level.location} cannot be read`);
      logs = verifyLogs(level.location);
    }
  } catch (error) {
    throw storeErrorOf(error);
  }
}

async function hasTaken(level: ClassicLevel, { batches, writeCount, lossWouldShow }: Logs): Promise<boolean> {
  if (batches.length === 0) return true;
  if (catalogueOf(level.location).lastSequence < writeCount) return false;
  if (lossWouldShow) return true;
  const byKey = new Map<string, [Buffer, Buffer | undefined]>();
  for (const batch of batches) for (const change of changesIn(batch)) byKey.set(change[0].toString('latin1'), change);
  const latest = [...byKey.values()];
  const held = await level.getMany<Buffer, Buffer | undefined>(
    latest.map(([key]) => key),
    AS_BYTES,
  );
  return latest.every(([, value], at) => (value ? held[at]?.equals(value) : held[at] === undefined));
}

function writeAgain(level: ClassicLevel, { batches }: Logs): Promise<void> {
  const all = level.batch();
  for (const batch of batches) {
    for (const [key, value] of changesIn(batch)) {
      if (value === undefined) all.del(key, AS_BYTES);
      else all.put(key, value, AS_BYTES);
    }
  }
  return all.write({ sync: true });
}
