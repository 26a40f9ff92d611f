import { existsSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { cacheFolder, HarnessError, runTool } from './tools.js';

/** `packages` are the names in successive Debian releases; `copies` is the site's number of hosts at scale 1. */
const MANUALS = [
  {
    name: 'postgres',
    packages: ['postgresql-doc-15', 'postgresql-doc-17'],
    folder: /postgresql[^/]*\/html$/,
    copies: 16,
  },
  { name: 'apache', packages: ['apache2-doc'], folder: /apache2-doc\/manual$/, start: '/en/', copies: 12 },
  { name: 'handbook', packages: ['debian-handbook'], folder: /debian-handbook\/html$/, start: '/en-US/', copies: 12 },
  {
    name: 'python',
    packages: ['python3.11-doc', 'python3.13-doc'],
    folder: /python3\.\d+\/html$/,
    copies: 6,
    // Its words look like thousands of links, whose 404s would outnumber the real pages.
    excluded: ['/searchindex.js'],
  },
];

/** The sites to serve: Debian's manuals, fetched on first use, or else the one in `folder`. */
export function getPages(folder) {
  if (folder === undefined) {
    return MANUALS.map((manual) => ({ start: '/', excluded: [], ...manual, root: unpacked(manual) }));
  }
  if (!existsSync(join(folder, 'index.html'))) throw new HarnessError(`${folder} has no index.html to start from.`);
  return [{ name: 'pages', root: resolve(folder), start: '/', excluded: [], copies: 46 }];
}

function unpacked({ name, packages, folder }) {
  const home = join(cacheFolder('pages'), name);
  if (!existsSync(home)) {
    console.error(`Fetching the ${name} manual into ${home}`);
    const partial = cacheFolder('pages', `${name}.partial`);
    downloadOneOf(packages, partial);
    const archive = readdirSync(partial).find((file) => file.endsWith('.deb'));
    runTool('dpkg-deb', ['--extract', archive, '.'], partial);
    rmSync(join(partial, archive));
    renameSync(partial, home);
  }
  const docs = join(home, 'usr/share/doc');
  const root = readdirSync(docs, { withFileTypes: true })
    .filter((entry) => entry.isDirectory())
    .flatMap(({ name }) => readdirSync(join(docs, name)).map((child) => join(docs, name, child)))
    .find((path) => folder.test(path));
  if (!root) throw new HarnessError(`${docs} does not hold the ${name} manual. Name a folder with --pages.`);
  return root;
}

function downloadOneOf(names, folder) {
  const failures = [];
  for (const name of names) {
    try {
      return runTool('apt-get', ['download', name], folder);
    } catch (error) {
      failures.push(error.message);
    }
  }
  throw new HarnessError([...new Set(failures), 'If the package lists are old, run apt-get update.'].join('\n'));
}
