import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { cacheFolder } from '../../bench/harness/tools.js';
import verdicts from '../crawl/robots/fixtures/verdicts.json' with { type: 'json' };
import { runCase } from '../extract/run-case.js';
import { askHeritrix, writeJsonLines } from './ask-heritrix.js';
import { Dice } from './dice.js';
import { generateDocument, generateRobotsTxt } from './generate-documents.js';
import { generateUriQuestion } from './generate-links.js';
import { generatePatternQuestion } from './generate-patterns.js';
import { partsOf, patternAnswer, robotsAnswer, uriAnswer } from './our-answers.js';

const SHOWN = 5;

/** The URL is the same, but Heritrix's parts of its authority are not those of its text. */
const hasSpoiltAuthority = (theirs, ours) =>
  ['href', 'surt', 'canonical'].every((part) => theirs[part] === ours[part]) &&
  (theirs.authorityMinusUserinfo === undefined ||
    (theirs.port !== undefined && !theirs.href.includes(`:${theirs.port}`)));

/** `listed` recognizes the differences that docs/compatibility.md describes. */
export const GENERATED = {
  urls: {
    subject: 'uri',
    count: 100_000,
    generate: generateUriQuestion,
    answer: uriAnswer,
    tidy: ({ error, canonical, ...uri }) => (error === undefined ? { ...partsOf(uri), canonical } : { error }),
    listed: (theirs, ours) => (theirs.isCrash ? ours.error !== undefined : hasSpoiltAuthority(theirs, ours)),
  },
  robots: {
    subject: 'robots',
    count: 5000,
    generate: (dice) => ({ text: generateRobotsTxt(dice), agents: verdicts.agents, paths: verdicts.paths }),
    answer: robotsAnswer,
  },
  patterns: { subject: 'pattern', count: 30_000, generate: generatePatternQuestion, answer: patternAnswer },
  documents: {
    subject: 'document',
    count: 10_000,
    generate: generateDocument,
    answer: runCase,
    listed: (theirs) => theirs.thrown === 'java.lang.StringIndexOutOfBoundsException',
  },
};

/** Gives both engines the same generated input. Returns whether they agree. */
export function checkGenerated(name, { seed, scale }) {
  const { subject, count, generate, answer, tidy = (theirs) => theirs, listed } = GENERATED[name];
  const dice = new Dice(seed);
  const questions = Array.from({ length: Math.ceil(count * scale) }, () => generate(dice));
  const differences = askHeritrix(subject, questions).flatMap((heritrix, at) => {
    const inheritrix = answer(questions[at]);
    return isDeepStrictEqual(tidy(heritrix), inheritrix) ? [] : [{ given: questions[at], heritrix, inheritrix }];
  });
  const unlisted = differences.filter(({ heritrix, inheritrix }) => !listed?.(heritrix, inheritrix));
  const agreeing = questions.length - differences.length;
  console.log(
    `${name}: ${agreeing} agree, ${differences.length - unlisted.length} differ as documented, ${unlisted.length} differ otherwise`,
  );
  if (differences.length === 0) return true;
  const file = join(cacheFolder('conformance'), `${name}.jsonl`);
  writeJsonLines(file, differences);
  for (const difference of unlisted.slice(0, SHOWN)) console.log(`  ${JSON.stringify(difference).slice(0, 1000)}`);
  console.log(`  All are in ${file}`);
  return unlisted.length === 0;
}
