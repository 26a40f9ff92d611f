import { parentPort, workerData } from 'node:worker_threads';
import { jobRegistry } from './plugins/job-registry.js';
import { CrawlWorker } from './threads/crawl-worker.js';
import type { WorkerSetup } from './threads/messages.js';

const setup = workerData as WorkerSetup;
new CrawlWorker(setup, parentPort!, await jobRegistry(setup.model, setup.pluginCode));
