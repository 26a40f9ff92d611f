import { appendFileSync, mkdirSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ConfigError, formatProblem } from '../../container/index.js';
import { CsvTable, linkPolicy, readResultFile, type ScrapedRecord } from '../../datascraper/index.js';
import { ExitCode, UsageError } from '../exit-code.js';
import { print } from '../print.js';
import { printable, warn } from '../printable.js';
import { xmlFilesIn } from './xml-files.js';

export interface RecordsFlags {
  format: 'csv' | 'jsonl';
  out?: string;
  bucket?: string;
  links?: string;
}

/** Spreadsheets take a file for UTF-8 only if it starts with this. */
const BYTE_ORDER_MARK = '\ufeff';
const BATCH_LENGTH = 1 << 16;

/** Reads the files twice, first for the tables and their columns, so that memory does not follow their number. */
export async function exportRecords(sources: string[], { format, out, bucket, links }: RecordsFlags): Promise<void> {
  const named = links?.split(',').map((name) => name.trim());
  const resolve = linkPolicy(named);
  const unmet = new Set(named?.filter((name) => name !== ''));
  const linkFields = new Set<string>();
  const policy: typeof resolve = (field, value, base) => {
    unmet.delete(field);
    const resolved = resolve(field, value, base);
    if (resolved !== value && resolved !== value.trim()) linkFields.add(field);
    return resolved;
  };
  const isWanted = (record: ScrapedRecord): boolean => bucket === undefined || record.bucket === bucket;
  const nameOf = (record: ScrapedRecord): string => (out === undefined ? '' : record.bucket.replaceAll(':', '_'));
  const tables = new Map<string, { csv: CsvTable; count: number }>();
  const buckets = new Set<string>();

  const files = xmlFilesIn(sources, report).filter((path) => {
    const records = readOrReport(() => readResultFile(path, policy), path);
    for (const record of records ?? []) {
      buckets.add(record.bucket);
      if (!isWanted(record)) continue;
      const table = tables.get(nameOf(record)) ?? { csv: new CsvTable(), count: 0 };
      tables.set(nameOf(record), table);
      table.csv.see(record);
      table.count++;
    }
    return records !== undefined;
  });
  if (files.length === 0) throw new UsageError(`No result file could be read in ${sources.join(', ')}.`);
  if (bucket !== undefined && tables.size === 0)
    throw new UsageError(`No record is in the bucket ${bucket}. There are: ${[...buckets].join(', ') || 'none'}`);
  if (tables.size === 0) return warn('The result files hold no record.');

  for (const name of unmet)
    warn(`--links names ${name}, but no record has such a field. A nested field goes by its own name alone.`);
  if (links === undefined && linkFields.size > 0)
    console.error(
      printable(`note: values in ${[...linkFields].join(', ')} were taken for links. --links names the fields.`),
    );

  const pathOf = (name: string): string => join(out!, `${name}.${format}`);
  const write = async (name: string, text: string): Promise<void> => {
    if (out !== undefined) return appendFileSync(`${pathOf(name)}.part`, text);
    print(process.stdout.isTTY ? printable(text.replaceAll('\r\n', '\n')) : text);
    // A slow reader must not make the table gather in memory.
    await new Promise((written) => process.stdout.write('', written));
  };
  if (out !== undefined) mkdirSync(out, { recursive: true });
  for (const [name, { csv }] of tables) {
    if (out !== undefined) writeFileSync(`${pathOf(name)}.part`, format === 'csv' ? BYTE_ORDER_MARK : '');
    if (format === 'csv') await write(name, csv.header());
  }
  for (const path of files) {
    const texts = new Map<string, string>();
    for (const record of readResultFile(path, policy)!) {
      if (!isWanted(record)) continue;
      const name = nameOf(record);
      const text = format === 'csv' ? tables.get(name)!.csv.lines(record) : `${JSON.stringify(record)}\n`;
      const batch = (texts.get(name) ?? '') + text;
      texts.set(name, batch.length < BATCH_LENGTH ? batch : '');
      if (batch.length >= BATCH_LENGTH) await write(name, batch);
    }
    for (const [name, text] of texts) await write(name, text);
  }
  if (out === undefined) return;
  for (const [name, { count }] of tables) {
    renameSync(`${pathOf(name)}.part`, pathOf(name));
    console.log(printable(`${pathOf(name)}: ${count === 1 ? 'one record' : `${count} records`}`));
  }
}

function readOrReport(
  read: () => Iterable<ScrapedRecord> | undefined,
  path: string,
): Iterable<ScrapedRecord> | undefined {
  try {
    return read() ?? void warn(`${path} is left out: it is no result file`);
  } catch (error) {
    return void report(path, error);
  }
}

/** One bad file does not hold the others back, but the exit code tells of it. */
function report(path: string, error: unknown): void {
  const problems =
    error instanceof ConfigError ? error.problems : [{ file: path, line: 0, message: (error as Error).message }];
  for (const problem of problems) console.error(printable(`error: ${formatProblem(problem, process.cwd())}`));
  process.exitCode = ExitCode.BadInput;
}
