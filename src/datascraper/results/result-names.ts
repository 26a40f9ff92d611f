import { homedir } from 'node:os';
import { join } from 'node:path';
import type { Result } from './result-xml.js';

export const defaultResultsFolder = (): string => join(homedir(), 'DataScraperWorks');

/** Readers take every `*.xml`, so a file is written under the draft's path and renamed. No earlier file is replaced. */
export function resultPaths(
  isTaken: (path: string) => boolean,
  folder: string,
  { theme, clueId }: Result,
  serial: number,
): { path: string; draft: string } {
  for (; ; serial++) {
    const name = `${theme}_${clueId}_${serial}`;
    const [path, draft] = [join(folder, theme, `${name}.xml`), join(folder, theme, `.${name}.part`)];
    if (!isTaken(path) && !isTaken(draft)) return { path, draft };
  }
}
