import { createHash } from 'node:crypto';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { megabytes } from '../command-line.js';
import { makeJob, writeLines } from '../harness/make-job.js';
import { runEngine } from '../harness/run-engine.js';
import { cacheFolder, HarnessError } from '../harness/tools.js';
import { numbered } from '../workloads.js';

const HISTORIES = ['PersistLoadProcessor', 'BdbContentDigestHistory']
  .map((name) => `<bean class="org.archive.modules.recrawl.${name}"/>`)
  .join('');

/** Each has a URL and a digest of its own, and 500 share a host. */
function cdxLine(number) {
  const digest = createHash('sha1').update(String(number)).digest('hex');
  const [host, path] = [
    `site-${Math.floor(number / 500)}`,
    `/news/${2000 + (number % 25)}/${digest.slice(0, 12)}.html`,
  ];
  const time = new Date(Date.UTC(2024, 0) + 1000 * number).toISOString().replace(/\D/g, '').slice(0, 14);
  const place = `${number % 1e9} WEB-${Math.floor(number / 20_000)}.warc.gz`;
  return `test,${host})${path} ${time} http://www.${host}.test${path} text/html 200 ${digest} - - 1000 ${place}`;
}

async function importLines({ script }, count, limitSeconds) {
  const job = join(cacheFolder('jobs', 'inheritrix'), 'history');
  const [config, index] = [join(job, 'crawler-beans.cxml'), join(job, 'index.cdx')];
  makeJob(job, { ports: {} }, { seeds: [] });
  writeFileSync(config, readFileSync(config, 'utf8').replace('</beans>', `${HISTORIES}</beans>`));
  writeLines(index, numbered(count, cdxLine));
  const importer = { name: 'The import', commandFor: () => [process.execPath, script, 'import', job, index] };
  const run = await runEngine(importer, job, undefined, { limitSeconds });
  for (const bulky of [index, join(job, 'state')]) rmSync(bulky, { recursive: true });
  if (!readFileSync(join(job, 'output.txt'), 'utf8').includes(` ${count.toLocaleString('en')} URIs stored`))
    throw new HarnessError(`Not all captures were stored. See ${job}`);
  return run;
}

export const history = {
  unit: 'CDX lines, imported into both histories',
  defaultSize: 5_000_000,
  startsItsOwnRuns: true,
  async run(size, { engine, limit, print }) {
    const tenth = await importLines(engine, Math.ceil(size / 10), limit);
    const { seconds, peakBytes } = await importLines(engine, size, limit);
    print(
      `${seconds.toFixed(1)} s, ${(seconds / tenth.seconds).toFixed(1)} times as long as a tenth, peak ${megabytes(peakBytes)}`,
    );
  },
};
