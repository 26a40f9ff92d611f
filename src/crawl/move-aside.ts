import { lstatSync, renameSync } from 'node:fs';
import { timestamp14 } from '../java/index.js';
import { exists } from '../store/index.js';

/** Where launches share a folder, the earlier one's log gets the time of its last line as a suffix. A link stays. */
export function moveAside(path: string): void {
  const earlier = lstatSync(path, { throwIfNoEntry: false });
  if (!earlier?.isFile()) return;
  const dated = `${path}.${timestamp14(earlier.mtimeMs)}`;
  let target = dated;
  for (let serial = 1; exists(target); serial++) target = `${dated}.${serial}`;
  renameSync(path, target);
}
