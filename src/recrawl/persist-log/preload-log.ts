import { createReadStream, readdirSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { StringDecoder } from 'node:string_decoder';
import type { MainContext } from '../../crawl/index.js';
import { HistoryService } from '../history-service.js';
import type { HistoryTable } from '../history-table.js';
import { unzipped } from '../unzipped.js';
import type { UriHistory } from '../uri-history.js';
import { parseLogLine } from './log-line.js';

const MAX_LINE_BYTES = 16 * 1024 * 1024;

/** Copies a persist log into a history. As in Heritrix, damage raises an alert and the crawl goes on with the rest. */
export async function preloadLog(
  source: string | URL,
  table: HistoryTable<UriHistory>,
  main: MainContext,
): Promise<void> {
  let [number, loaded, bad, firstFault] = [0, 0, 0, ''];
  try {
    for await (const lines of lineBatches(bytesOf(source))) {
      for (const line of lines) {
        number++;
        if (line === '') continue;
        try {
          const [key, history] = parseLogLine(line);
          // It must not overwrite what this crawl has stored.
          if (!main.resumed || latestTime(table.get(key)) <= latestTime(history)) table.put(key, history);
          loaded++;
        } catch (error) {
          if (bad++ === 0) firstFault = `line ${number}: ${(error as Error).message}`;
        }
      }
      await main.breathe();
    }
  } catch (error) {
    main.log('SEVERE', `cannot read the history in ${source} beyond line ${number}: ${(error as Error).message}`);
  }
  if (bad > 0) main.log('SEVERE', `${bad} lines of ${source} hold no history; the first is ${firstFault}`);
  if (typeof source === 'string' && hasParts(source))
    main.log(
      'WARNING',
      `The earlier lines of ${source} are in ${basename(source)}.cp*, and are not loaded. Join them with cat.`,
    );
  main.log('INFO', `loaded the history of ${loaded} URIs from ${source}`);
}

/** Checkpoints set them aside. */
function hasParts(log: string): boolean {
  try {
    return readdirSync(dirname(log)).some((name) => name.startsWith(`${basename(log)}.cp`));
  } catch {
    return false;
  }
}

const latestTime = (history: UriHistory | undefined): number => history?.fetches[0]?.fetchBegan ?? 0;

async function* lineBatches(bytes: AsyncIterable<Buffer>): AsyncGenerator<string[], void> {
  const decoder = new StringDecoder();
  let pending = '';
  for await (const piece of unzipped(bytes)) {
    const chunk = decoder.write(piece);
    const lines = chunk.split('\n');
    lines[0] = pending + lines[0]!;
    pending = lines.pop()!;
    if (pending.length > MAX_LINE_BYTES) throw new Error('a line is longer than 16 MiB');
    yield lines.map((line) => line.trimEnd());
  }
  yield [pending];
}

async function* bytesOf(source: string | URL): AsyncGenerator<Buffer, void> {
  if (typeof source === 'string' || source.protocol === 'file:') {
    yield* createReadStream(source) as AsyncIterable<Buffer>;
    return;
  }
  const service = new HistoryService({});
  try {
    yield* await service.get(source.href);
  } finally {
    await service.close();
  }
}
