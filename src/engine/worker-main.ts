import { parentPort, workerData } from 'node:worker_threads';
import { jobRegistry } from './plugins/job-registry.js';
import { CrawlWorker } from './threads/crawl-worker.js';
import type { WorkerSetup } from './threads/messages.js';
import { loadTrial } from './trial/trial.js';

const setup = workerData as WorkerSetup;
const registry = await jobRegistry(setup.model, setup.pluginCode);
new CrawlWorker(setup, parentPort!, setup.trial ? (await loadTrial()).trialRegistry(registry) : registry);
