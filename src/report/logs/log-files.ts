import { lstatSync, renameSync } from 'node:fs';
import type { MainContext, OutputFile } from '../../crawl/index.js';
import { timestamp14 } from '../../java/index.js';
import { exists } from '../../store/index.js';

/** Opens each log of a launch once, however many names lead to it. */
export class LogFiles {
  readonly #byPath = new Map<string, OutputFile>();

  constructor(private readonly main: Pick<MainContext, 'files' | 'resumed'>) {}

  open(path: string): OutputFile {
    let file = this.#byPath.get(path);
    if (file === undefined) {
      if (!this.main.resumed) moveAside(path);
      this.#byPath.set(path, (file = this.main.files.open(path, { isLog: true })));
    }
    return file;
  }
}

/** Where launches share a folder, the earlier one's log gets the time of its last line as a suffix. A link stays. */
function moveAside(path: string): void {
  const earlier = lstatSync(path, { throwIfNoEntry: false });
  if (!earlier?.isFile()) return;
  const dated = `${path}.${timestamp14(earlier.mtimeMs)}`;
  let target = dated;
  for (let serial = 1; exists(target); serial++) target = `${dated}.${serial}`;
  renameSync(path, target);
}
