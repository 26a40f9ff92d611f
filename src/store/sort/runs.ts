import { createReadStream, createWriteStream } from 'node:fs';
import { pipeline as connect } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { createGunzip, createGzip } from 'node:zlib';

/** Lines in order, in batches that are not empty. They have one character for each byte, so `<` compares bytes. */
export type Run = AsyncGenerator<string[], void>;

export const bytesOf = (lines: string[]): Buffer => Buffer.from(`${lines.join('\n')}\n`, 'latin1');

export function writeRun(run: Run, path: string): Promise<void> {
  async function* chunks(): AsyncGenerator<Buffer, void> {
    for await (const lines of run) yield bytesOf(lines);
  }
  return pipeline(chunks, createGzip({ level: 1, chunkSize: 1 << 20 }), createWriteStream(path));
}

export async function* readRun(path: string): Run {
  let rest = '';
  const chunks = connect(
    createReadStream(path, { highWaterMark: 16 << 10 }),
    createGunzip({ chunkSize: 64 << 10 }),
    () => {},
  );
  for await (const chunk of chunks as AsyncIterable<Buffer>) {
    const lines = chunk.toString('latin1').split('\n');
    lines[0] = rest + lines[0]!;
    rest = lines.pop()!;
    if (lines.length > 0) yield lines;
  }
}

export async function* mergeRuns(runs: Run[]): Run {
  let heads = runs.map((run) => ({ run, lines: [] as string[] }));
  try {
    for (;;) {
      for (const head of heads) if (head.lines.length === 0) head.lines = (await head.run.next()).value ?? [];
      heads = heads.filter(({ lines }) => lines.length > 0);
      if (heads.length === 0) return;
      // No line that is still unread comes before this one.
      const bound = heads.map(({ lines }) => lines.at(-1)!).reduce((a, b) => (a < b ? a : b));
      const due: string[] = [];
      for (const { lines } of heads) {
        let count = 0;
        while (count < lines.length && lines[count]! <= bound) due.push(lines[count++]!);
        lines.splice(0, count);
      }
      yield due.sort();
    }
  } finally {
    for (const run of runs) await run.return();
  }
}

/** Of the lines that share a key, which must lie together, only the last stays. */
export async function* lastOfEach(run: Run | string[][], keyOf: (line: string) => string): Run {
  let last: string | undefined;
  let lastKey: string | undefined;
  for await (const lines of run) {
    const kept: string[] = [];
    for (const line of lines) {
      const key = keyOf(line);
      if (last !== undefined && key !== lastKey) kept.push(last);
      last = line;
      lastKey = key;
    }
    if (kept.length > 0) yield kept;
  }
  if (last !== undefined) yield [last];
}
