import { once } from 'node:events';
import { parentPort } from 'node:worker_threads';
import { jobRegistry } from './plugins/job-registry.js';
import { CrawlWorker } from './threads/crawl-worker.js';
import type { WorkerSetup } from './threads/messages.js';
import { loadTrial } from './trial/trial.js';

// Later messages wait in the port while it has no listener.
const [setup] = (await once(parentPort!, 'message')) as [WorkerSetup];
const registry = await jobRegistry(setup.model, setup.pluginCode);
new CrawlWorker(setup, parentPort!, setup.trial ? (await loadTrial()).trialRegistry(registry) : registry);
