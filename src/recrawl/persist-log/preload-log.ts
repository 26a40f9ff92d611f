import { open } from 'node:fs/promises';
import { pipeline, type Readable } from 'node:stream';
import { createGunzip } from 'node:zlib';
import type { MainContext } from '../../crawl/index.js';
import type { HistoryTable } from '../history-table.js';
import type { UriHistory } from '../uri-history.js';
import { parseLogLine } from './log-line.js';

const MAX_LINE_BYTES = 16 * 1024 * 1024;

/** Copies a persist log into a history. As in Heritrix, damage raises an alert and the crawl goes on with the rest. */
export async function preloadLog(path: string, table: HistoryTable<UriHistory>, main: MainContext): Promise<void> {
  let [number, loaded, bad, firstFault] = [0, 0, 0, ''];
  try {
    for await (const lines of lineBatches(path)) {
      for (const line of lines) {
        number++;
        if (line === '') continue;
        try {
          table.put(...parseLogLine(line));
          loaded++;
        } catch (error) {
          if (bad++ === 0) firstFault = `line ${number}: ${(error as Error).message}`;
        }
      }
      await main.breathe();
    }
  } catch (error) {
    main.log('SEVERE', `cannot read the history in ${path} beyond line ${number}: ${(error as Error).message}`);
  }
  if (bad > 0) main.log('SEVERE', `${bad} lines of ${path} hold no history; the first is ${firstFault}`);
  main.log('INFO', `loaded the history of ${loaded} URIs from ${path}`);
}

async function* lineBatches(path: string): AsyncGenerator<string[], void> {
  const file = await open(path);
  const { buffer: magic } = await file.read(Buffer.alloc(2), 0, 2, 0);
  let input: Readable = file.createReadStream({ start: 0 });
  // A fault of either stream comes out of the loop below.
  if (magic.readUInt16BE() === 0x1f8b) input = pipeline(input, createGunzip(), () => {});
  let pending = '';
  for await (const chunk of input.setEncoding('utf8') as AsyncIterable<string>) {
    const lines = chunk.split('\n');
    lines[0] = pending + lines[0]!;
    pending = lines.pop()!;
    if (pending.length > MAX_LINE_BYTES) throw new Error('a line is longer than 16 MiB');
    yield lines.map((line) => line.trimEnd());
  }
  yield [pending];
}
