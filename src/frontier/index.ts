export { dispositionOf } from './disposition-of.js';
export { FrontierSettings } from './frontier-settings.js';
export { DiskFrontier } from './disk-frontier.js';
export { DispositionProcessor } from './disposition-processor.js';
export type { FrontierPartner, FrontierParts } from './frontier-partner.js';
export { QueueState, type WorkQueue } from './work-queue.js';
export type { QueueDescription } from './describe-queue.js';
