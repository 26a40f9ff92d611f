import { once } from 'node:events';
import { parentPort } from 'node:worker_threads';
import { unpackModel } from '../container/index.js';
import { jobRegistry } from './plugins/job-registry.js';
import { CrawlWorker } from './threads/crawl-worker.js';
import type { WorkerSetup } from './threads/messages.js';
import { loadTrial } from './trial/trial.js';

// Later messages wait in the port while it has no listener.
const [{ packedModel, ...setup }] = (await once(parentPort!, 'message')) as [WorkerSetup];
const model = unpackModel(packedModel);
const registry = await jobRegistry(model, setup.pluginCode);
new CrawlWorker(setup, parentPort!, model, setup.trial ? (await loadTrial()).trialRegistry(registry) : registry);
