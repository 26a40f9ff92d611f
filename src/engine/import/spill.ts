import type { DiskStore } from '../../store/index.js';

const CHANGES_PER_WRITE = 20_000;

/** Writes a store's pending changes, if there are enough of them to matter for memory. */
export async function spill(store: DiskStore): Promise<void> {
  if (store.pendingChanges >= CHANGES_PER_WRITE) await writeAll(store);
}

export async function writeAll(store: DiskStore): Promise<void> {
  store.seal();
  await store.flush();
}
