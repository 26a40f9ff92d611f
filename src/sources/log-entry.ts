import { SourceError } from './source-error.js';
import { TextFile } from './text-file.js';

/** A line of crawl.log. A column that holds a dash is empty. */
export interface LogEntry {
  time: string;
  status: number;
  size: string;
  url: string;
  hopPath: string;
  via: string;
  mimeType: string;
  digest: string;
  sourceTag: string;
  annotations: string;
}

const COLUMN_COUNT = 12;
const COLUMNS = /^(\S+)\s+(-?\d+)\s+(\S+)\s+(\S+)\s+(\S+)\s+(\S+)\s+(\S+)\s+\S+\s+\S+\s+(\S+)\s+(\S+)(?:\s+(\S+))?/;

const valueOf = (column = '-'): string => (column === '-' ? '' : column);

export function parseLogLine(text: string): LogEntry | undefined {
  const columns = COLUMNS.exec(text);
  if (columns === null) return undefined;
  return {
    time: columns[1]!,
    status: Number(columns[2]),
    size: valueOf(columns[3]),
    url: valueOf(columns[4]),
    hopPath: valueOf(columns[5]),
    via: valueOf(columns[6]),
    mimeType: valueOf(columns[7]),
    digest: valueOf(columns[8]),
    sourceTag: valueOf(columns[9]),
    annotations: valueOf(columns[10]),
  };
}

/** The entries of crawl logs, in groups. With `mayMatter`, other lines are not even parsed. */
export async function* logEntries(
  paths: readonly string[],
  warn: (message: string) => void,
  mayMatter?: (line: string) => boolean,
): AsyncGenerator<LogEntry[], void> {
  for (const path of paths) {
    const file = new TextFile(path, 'program');
    for await (const lines of file.batches()) {
      yield (mayMatter ? lines.filter(({ text }) => mayMatter(text)) : lines).map(({ text, number }) => {
        const entry = parseLogLine(text);
        if (entry === undefined) throw new SourceError(`${path}:${number}: the line is not in the form of crawl.log`);
        return entry;
      });
    }
    const last = file.partialLine && parseLogLine(file.partialLine.text);
    // An editor may have dropped the last line end.
    if (last && file.partialLine!.text.split(/\s+/).length >= COLUMN_COUNT) yield [last];
    else if (file.isCutShort) warn(`${path} is cut short; its whole lines were read`);
  }
}
