import type { Blame, FindingKind } from './comparison.js';

/** Differences with the same subject are one finding. `detail` tells those of one kind apart. */
export type Subject = [kind: FindingKind, blame: Blame, detail: string];

/** Ends the detail of a status that a replay gave for want of a reply. */
export const NOT_IN_ARCHIVE = 'notInArchive';
