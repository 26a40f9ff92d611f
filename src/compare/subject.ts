import type { Blame, FindingKind } from './comparison.js';

/** Differences with the same subject are one finding. `detail` tells those of one kind apart. */
export type Subject = [kind: FindingKind, blame: Blame, detail: string];
