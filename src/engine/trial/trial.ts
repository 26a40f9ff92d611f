/**
 * A run that only tries a job out. It reaches no server or broker, and leaves the job's state, history, action files
 * and stores alone. A replay writes a launch folder; a dry run writes nothing that lasts.
 */
export interface Trial {
  kind: 'replay' | 'dry';
  /** A temporary folder. */
  scratch: string;
}

/** Loaded on first use, since a crawl needs none of it. */
export const loadTrial = () => import('./index.js');
