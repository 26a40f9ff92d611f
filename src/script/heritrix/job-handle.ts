import { JavaObject } from '../java/values.js';
import type { JobReference } from './job-gateway.js';

/** A script's value that stands for an object of the job, and so means the same on every thread. */
export abstract class JobHandle extends JavaObject {
  abstract readonly reference: JobReference;
}
