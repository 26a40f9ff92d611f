export { BoundedCache } from './bounded-cache.js';
export type { Change, KeyValueStore } from './key-value-store.js';
export { MemoryStore } from './memory-store.js';
export { State } from './state.js';
export { jsonCodec, Table, type Codec } from './table.js';
export { DiskFifo, type FifoState } from './disk-fifo.js';
export { DiskStore, StoreError } from './disk-store.js';
export { copyStore } from './copy-store.js';
export { syncFolder } from './sync-folder.js';
