import { mkdir, open, rename, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { syncFoldersUpward } from '../../store/index.js';
import type { CrawlReport, ReportSubject } from './crawl-report.js';
import { skipIfHurried } from './hurry.js';
import { RowSorter } from './row-sorter.js';

const WRITE_CHARS = 256 * 1024;

/** Readers see the old report or the whole new one. Returns the file's path. */
export async function writeReportFile(report: CrawlReport, folder: string, subject: ReportSubject): Promise<string> {
  const path = join(folder, report.fileName);
  // The name is fixed, so that what a crash leaves is removed by the next writing.
  const workFolder = `${path}.tmp`;
  const draft = join(workFolder, 'draft');
  await mkdir(workFolder, { recursive: true });
  try {
    await writeDraft(draft, report, subject, workFolder);
    await rename(draft, path);
    if (subject.hasEnded) await syncFoldersUpward([folder]);
  } finally {
    await rm(workFolder, { recursive: true, force: true });
  }
  return path;
}

async function writeDraft(
  path: string,
  report: CrawlReport,
  subject: ReportSubject,
  workFolder: string,
): Promise<void> {
  const sorter = new RowSorter(workFolder, () => skipIfHurried(subject.control));
  const file = await open(path, 'w');
  let unwritten = '';
  const flush = async () => {
    skipIfHurried(subject.control);
    await file.writeFile(unwritten);
    unwritten = '';
  };
  try {
    for await (const piece of report.text(subject, sorter)) {
      if ((unwritten += piece).length >= WRITE_CHARS) await flush();
    }
    for (const row of sorter.sorted()) {
      if ((unwritten += `${row}\n`).length >= WRITE_CHARS) await flush();
    }
    await file.writeFile(unwritten);
    // A finished launch never writes it again.
    if (subject.hasEnded) await file.datasync();
  } finally {
    await file.close();
  }
}
