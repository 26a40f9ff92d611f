export { startDryRun } from './dry-run.js';
export { editForTrial } from './edit-for-trial.js';
export { judge, type Judgement, type RuleVerdict } from './explain-uri.js';
export { extractLinks } from './extract-links.js';
export { fateOf, type Fate, type Way } from './fate-of-uri.js';
export { withArchive } from './replay-job.js';
export { trialRegistry } from './trial-registry.js';
export { recallLaunch } from './recall-launch.js';
export { recallUri } from './recall-uri.js';
