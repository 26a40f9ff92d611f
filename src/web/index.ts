export type { Login } from './guard/login.js';
export { runOneJob } from './run-one-job.js';
export { startEngine } from './start-engine.js';
export type { Keystore } from './tls/identity.js';
