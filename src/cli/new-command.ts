import { cpSync, existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Command } from 'commander';
import { Uri } from '../uri/index.js';
import { UsageError } from './exit-code.js';
import { shownPath } from './launch-texts.js';

/** The build puts every file of the program one folder below the package. */
const PROFILES = fileURLToPath(new URL('../profiles', import.meta.url));
const CONFIG = 'crawler-beans.cxml';

interface NewFlags {
  seed: string[];
  contact: string;
  profile: string;
}

export function addNewCommand(program: Command): void {
  program
    .command('new')
    .description('make a job folder from a profile')
    .argument('<name>', 'the folder to make')
    .requiredOption('--seed <url>', 'where the crawl starts; may be repeated', (url, earlier?: string[]) => [
      ...(earlier ?? []),
      url,
    ])
    .requiredOption('--contact <url>', 'a page that tells site owners who is crawling')
    .option('--profile <name>', 'the bundled profile to start from', 'default')
    .action(makeJob);
}

function makeJob(name: string, flags: NewFlags): void {
  const folder = resolve(name);
  const profiles = readdirSync(PROFILES).filter((profile) => existsSync(join(PROFILES, profile, CONFIG)));
  if (!profiles.includes(flags.profile)) {
    throw new UsageError(`There is no profile "${flags.profile}". There are: ${profiles.join(', ')}.`);
  }
  const seeds = flags.seed.map((seed) => checkUrl('--seed', seed.trim()));
  const contact = flags.contact.trim();
  if (!/^https?:\/\//.test(contact)) throw new UsageError(`--contact must be an http or https URL, not "${contact}".`);
  checkUrl('--contact', contact);
  if (existsSync(folder) && (!statSync(folder).isDirectory() || readdirSync(folder).length > 0))
    throw new UsageError(`${folder} exists already, and is not an empty folder.`);

  cpSync(join(PROFILES, flags.profile), folder, { recursive: true });
  const values = { operatorContactUrl: contact, jobName: basename(folder), description: `A crawl of ${seeds[0]}` };
  const config = readFileSync(join(folder, CONFIG), 'utf8').replace(
    /^metadata\.(operatorContactUrl|jobName|description)=$/gm,
    (line, key: keyof typeof values) => line + asPropertyInXml(values[key]),
  );
  writeFileSync(join(folder, CONFIG), config);
  writeFileSync(join(folder, 'seeds.txt'), `${seeds.join('\n')}\n`, { flag: 'a' });
  console.log(
    `Made ${shownPath(join(folder, CONFIG))} and seeds.txt beside it. Crawl it with:\n  inheritrix run ${shownPath(folder)}`,
  );
}

function checkUrl(flag: string, text: string): string {
  try {
    if (/\s/.test(text)) throw new Error('it holds white space');
    if (!/^[\p{L}\p{Nd}]/u.test(text)) throw new Error('it must start with a letter or a digit');
    const url = /^[a-z][\w+-]+:(?!\d+(\/|$))/i.test(text) ? text : `http://${text}`;
    Uri.parse(url);
    return url;
  } catch (error) {
    throw new UsageError(`${flag} "${text}" is not a usable URL: ${(error as Error).message}.`);
  }
}

const asPropertyInXml = (text: string): string =>
  text
    .replace(/[\\\x00-\x1f]/g, (special) => `\\u${special.charCodeAt(0).toString(16).padStart(4, '0')}`)
    .replaceAll('&', '&amp;')
    .replaceAll('<', '&lt;')
    .replaceAll('>', '&gt;');
