import { homedir } from 'node:os';
import { join } from 'node:path';
import { exists } from '../../store/index.js';
import type { Result } from './result-xml.js';

export const defaultResultsFolder = (): string => join(homedir(), 'DataScraperWorks');

/** Readers take every `*.xml`, so a file is written under the draft's path and renamed. No earlier file is replaced. */
export function resultPaths(
  folder: string,
  { theme, clueId }: Result,
  serial: number,
): { path: string; draft: string } {
  for (; ; serial++) {
    const name = `${theme}_${clueId}_${serial}`;
    const [path, draft] = [join(folder, theme, `${name}.xml`), join(folder, theme, `.${name}.part`)];
    if (!exists(path) && !exists(draft)) return { path, draft };
  }
}
