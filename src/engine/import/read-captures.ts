import { captureOfRecord, CdxReader, type Capture, type HistoryImport } from '../../recrawl/index.js';
import { TextFile } from '../../sources/index.js';
import type { LineSorter } from '../../store/index.js';
import type { Sources } from './find-sources.js';
import type { ImportNotes } from './import-notes.js';
import { eachLine, eachRecord } from './read-sources.js';

/** Shows every capture of the WARC and CDX files to the history import. Returns how many it took. */
export async function readCaptures(
  { warc, cdx }: Sources,
  history: HistoryImport,
  scratch: LineSorter,
  notes: ImportNotes,
): Promise<number> {
  let taken = 0;
  const take = (capture: Capture | string | undefined): void => {
    if (capture === undefined) return;
    const skipped = typeof capture === 'string' ? capture : history.offer(capture, scratch);
    if (skipped === undefined) taken++;
    else notes.skip(skipped);
  };
  for (const path of warc) {
    await eachRecord(path, notes, async (record) => {
      take(await captureOfRecord(record, path));
      await scratch.spill();
    });
  }
  for (const path of cdx) {
    const reader = new CdxReader(path);
    await eachLine(
      new TextFile(path, 'person'),
      notes,
      (line) => take(reader.read(line)),
      () => scratch.spill(),
    );
  }
  return taken;
}
