import { copyFileSync, mkdirSync, renameSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { timestamp17 } from '../../java/index.js';
import { makeWhole } from '../../store/index.js';
import type { EngineContext } from '../engine-context.js';

/** The texts to keep beside a script that is done, by the extension of their files. */
export type ScriptResults = { out?: string; exception?: string };

/**
 * Moves a file out of the action folder, leaves a link to it in `done` there, and gives its new path. It moves after
 * its results are written, so whoever waits for it finds them.
 */
export function moveToDone(
  file: string,
  doneFolder: string,
  log: EngineContext['log'],
  results: ScriptResults = {},
): string {
  const done = join(doneFolder, `${timestamp17(Date.now())}.${basename(file)}`);
  mkdirSync(doneFolder, { recursive: true });
  for (const [extension, text] of Object.entries(results)) {
    try {
      makeWhole(`${done}.${extension}`, (draft) => writeFileSync(draft, text, { flush: true }));
    } catch (error) {
      log('SEVERE', `Could not write ${done}.${extension}: ${(error as Error).message}`);
    }
  }
  try {
    renameSync(file, done);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'EXDEV') throw error;
    makeWhole(done, (draft) => copyFileSync(file, draft));
    rmSync(file);
  }
  const links = join(dirname(file), 'done');
  if (links === doneFolder) return done;
  try {
    mkdirSync(links, { recursive: true });
    symlinkSync(done, join(links, basename(done)));
  } catch (error) {
    log('WARNING', `Could not link ${done} from ${links}: ${(error as Error).message}`);
  }
  return done;
}
