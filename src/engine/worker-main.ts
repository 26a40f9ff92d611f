import { parentPort, workerData } from 'node:worker_threads';
import { CrawlWorker } from './threads/crawl-worker.js';
import type { WorkerSetup } from './threads/messages.js';

new CrawlWorker(workerData as WorkerSetup, parentPort!);
