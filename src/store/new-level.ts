import { createRequire } from 'node:module';
import type * as Level from 'classic-level';

/** Workers never load the library. Importing it would take longer: Node then scans it for its exports. */
export function newLevel(folder: string, options?: Level.DatabaseOptions<string, string>): Level.ClassicLevel {
  const { ClassicLevel } = createRequire(import.meta.url)('classic-level') as typeof Level;
  return new ClassicLevel(folder, options);
}
