export type { Launch, LaunchObserver } from './launch.js';
export { LaunchError } from './launch-error.js';
export type { StartOptions } from './launch-state.js';
export { launchProblems, loadJob, type Job, type JobOptions } from './load-job.js';
export { runJob } from './run-job.js';
