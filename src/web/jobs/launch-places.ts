import { readFileSync, writeFileSync } from 'node:fs';
import { makeWhole } from '../../store/index.js';
import type { JobStatus } from '../job/job-status.js';

const FORMAT = 1;

export type Places = Pick<JobStatus, 'paths' | 'stateFolder'>;

/** Where a job's last launch put its files, for an engine that starts anew. Nothing is lost without it: a build finds them. */
export function recallPlaces(file: string, config: string): Places | undefined {
  try {
    const saved = JSON.parse(readFileSync(file, 'utf8')) as Places & { format: number; config: string };
    return saved.format === FORMAT && saved.config === config ? saved : undefined;
  } catch {
    return undefined;
  }
}

export function notePlaces(file: string, config: string, { paths, stateFolder }: Places): void {
  try {
    makeWhole(file, (draft) => writeFileSync(draft, JSON.stringify({ format: FORMAT, config, paths, stateFolder })));
  } catch (error) {
    console.error(`The paths of the launch were not noted: ${(error as Error).message}`);
  }
}
