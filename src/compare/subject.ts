import type { Blame, FindingKind } from './comparison.js';

/** Differences with the same subject are one finding. `detail` tells those of one kind apart. */
export type Subject = [kind: FindingKind, blame: Blame, detail: string];

/** A replay's annotation for want of a reply. It also ends the detail of such a status. */
export const NOT_IN_ARCHIVE = 'notInArchive';
