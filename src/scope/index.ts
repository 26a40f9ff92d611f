export { scopeBeans } from './beans.js';
export { CandidatesProcessor } from './processors/candidates-processor.js';
export { FrontierPreparer } from './processors/frontier-preparer.js';
export { TextSeedModule } from './seeds/text-seed-module.js';
export { SheetOverlaysManager } from './sheets/sheet-overlays-manager.js';
export { HostnameQueuePolicy } from './queues/hostname-queue-policy.js';
export { QueuePolicy } from './queues/queue-policy.js';
export { SurtPrefixedRule } from './rules/surt/surt-prefixed-rule.js';
