export { javaHistoryNotes } from './java-history-notes.js';
export { beanCatalogue } from './bean-catalogue.js';
export { builtInRegistry } from './built-in-beans.js';
export { checkJob, type Verdict } from './check-job.js';
export type { Launch, LaunchObserver } from './launch.js';
export { LaunchError } from './launch-error.js';
export { checkMayFound, type StartOptions } from './launch-state.js';
export { launchProblems, loadJob, type Job, type JobOptions } from './load-job.js';
export type { NodeHost, NodeRole } from './node-role.js';
export { Lease } from './threads/lease.js';
export { addsBack, type Change } from './live/change.js';
export { RecoveryCheckpoint } from './beans/recovery-checkpoint.js';
export { fateOfClass } from './older-configs/fate-of-class.js';
export { runJob } from './run-job.js';
export type { ImportOptions, ImportSummary } from './import/import-sources.js';

/** Loaded on first use, since a crawl needs none of it. */
export const loadImport = () => import('./import/import-sources.js');
export { loadTrial, type Trial } from './trial/trial.js';
export type { Fate, Judgement, RuleVerdict, Way } from './trial/index.js';
export { bundledProfiles, checkUrl, makeJob, type JobOutline } from './make-job.js';
export { CheckpointService, isLatestName } from './beans/checkpoint-service.js';
export type { EngineContext } from './engine-context.js';
export { INTERRUPTED_LINE, JobLog } from './job-log.js';
export { isPausable, isUnderWay, isUnpausable, statusDescription, uriTotals } from './job-summary.js';
export { LiveChanges, SECRET } from './live/live-changes.js';
export { startScript } from './live/start-script.js';
export type { ScriptResult, ScriptThread } from './live/script-thread.js';
export { claimantOf, dropClaim, usualStoreOf } from './commit/file-claim.js';
