import { setImmediate as nextTurn } from 'node:timers/promises';
import { directivePrefix, impliedPrefix, type PackedPrefixes, PrefixPacker } from '../../../uri/index.js';

const ENTRIES_PER_TURN = 20_000;

/** Packs a rule's own list of addresses and `+` prefixes, and lets the thread do other work meanwhile. */
export async function readPrefixes(
  entries: Iterable<string>,
  reshape?: (prefix: string) => string,
): Promise<PackedPrefixes> {
  const listed = await packEach(entries, prefixOfEntry);
  // Heritrix quirk: an entry that another covers is dropped first, even if reshaping would tell them apart.
  return reshape ? packEach(listed, reshape) : listed;
}

function prefixOfEntry(entry: string): string | undefined {
  if (entry === '+') return undefined;
  return entry.startsWith('+') ? directivePrefix(entry.slice(1)) : impliedPrefix(entry);
}

async function packEach(
  entries: Iterable<string>,
  prefixOf: (entry: string) => string | undefined,
): Promise<PackedPrefixes> {
  const packer = new PrefixPacker();
  let count = 0;
  for (const entry of entries) {
    const prefix = prefixOf(entry);
    if (prefix !== undefined) packer.add(prefix);
    if (++count % ENTRIES_PER_TURN === 0) await nextTurn();
  }
  return packer.pack(nextTurn);
}
