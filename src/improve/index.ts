export { addDedupHistory } from './add-dedup-history.js';
export { ImprovementSteps } from './improvement-steps.js';
