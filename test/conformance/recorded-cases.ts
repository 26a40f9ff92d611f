// The fixtures of `npm test` hold Heritrix's answers. This asks the same questions again.
import { readFileSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { isDeepStrictEqual } from 'node:util';
import { askHeritrix, readJsonLines, writeJsonLines } from './ask-heritrix.js';
import { partsOf } from './our-answers.js';

const DOCUMENT_KINDS = ['html', 'css', 'script', 'http', 'robots', 'sitemap', 'swf', 'settings'];

const pathOf = (name) => fileURLToPath(new URL(`../${name}`, import.meta.url));

function* uriFixtures() {
  const path = pathOf('uri/fixtures/heritrix-uris.jsonl');
  const recorded = readJsonLines(path);
  const questions = recorded.map(({ base, text, prefix }) => ({ base, text, wantsPrefix: prefix !== undefined }));
  const fresh = askHeritrix('uri', questions).map(({ prefix, error, ...uri }, at) => {
    const { base, text } = questions[at];
    return JSON.parse(JSON.stringify({ base, text, prefix, error, ...partsOf(uri) }));
  });
  const withoutEmpty = (row) =>
    Object.fromEntries(Object.entries(row).filter(([field, value]) => value !== '' || field === 'text'));
  yield { path, recorded: recorded.map(withoutEmpty), fresh, write: () => writeJsonLines(path, fresh) };
}

function* documentFixtures() {
  const files = DOCUMENT_KINDS.map((kind) => pathOf(`extract/fixtures/${kind}.jsonl`)).map((path) => ({
    path,
    recorded: readJsonLines(path),
  }));
  const answers = askHeritrix(
    'document',
    files.flatMap(({ recorded }) => recorded.map(({ given }) => given)),
  );
  for (const { path, recorded } of files) {
    const fresh = recorded.map(({ given }) => {
      const { links, errors, annotations, failures, counts, thrown } = answers.shift();
      return { given, heritrix: { links, errors, annotations, failures, counts, thrown } };
    });
    yield { path, recorded, fresh, write: () => writeJsonLines(path, fresh) };
  }
}

function* robotsFixtures() {
  const path = pathOf('crawl/robots/fixtures/verdicts.json');
  const { cases: recorded, ...head } = JSON.parse(readFileSync(path, 'utf8'));
  const questions = recorded.map(([text]) => ({ text, agents: head.agents, paths: head.paths }));
  const fresh = askHeritrix('robots', questions).map((answer, at) => [questions[at].text, answer]);
  const fields = Object.entries(head).map(([name, value]) => `"${name}": ${JSON.stringify(value)},\n`);
  const text = `{\n${fields.join('')}"cases": [\n${fresh.map((row) => JSON.stringify(row)).join(',\n')}\n]\n}\n`;
  yield { path, recorded, fresh, write: () => writeFileSync(path, text) };
}

/** Returns whether Heritrix still gives the recorded answers. With `record`, its answers replace them. */
export function checkRecorded({ record }) {
  let [total, stale] = [0, 0];
  for (const { path, recorded, fresh, write } of [...uriFixtures(), ...documentFixtures(), ...robotsFixtures()]) {
    const changed = fresh.flatMap((row, at) => (isDeepStrictEqual(row, recorded[at]) ? [] : [at]));
    total += fresh.length;
    stale += changed.length;
    if (changed.length === 0) continue;
    console.log(`  ${path}: ${changed.length} answers ${record ? 'were recorded anew' : 'differ'}, the first being`);
    console.log(`    - ${JSON.stringify(recorded[changed[0]])}\n    + ${JSON.stringify(fresh[changed[0]])}`);
    if (record) write();
  }
  console.log(`recorded: ${total - stale} of ${total} answers are as Heritrix gives them`);
  return record || stale === 0;
}
