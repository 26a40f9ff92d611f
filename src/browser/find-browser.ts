import { accessSync, constants, statSync } from 'node:fs';
import { delimiter, dirname, join, resolve } from 'node:path';

const USUAL = [
  ...['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'firefox', 'firefox-esr'],
  '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
  '/Applications/Firefox.app/Contents/MacOS/firefox',
];

/** The path of the named browser, or of the first that is installed. */
export function findBrowser(executable: string | undefined): string | undefined {
  // Heritrix needs Chrome's driver, where we need Chrome itself.
  const names =
    executable === undefined
      ? USUAL
      : /chromedriver/i.test(executable)
        ? USUAL.filter((name) => /chrom/i.test(name))
        : [executable];
  const folders = (process.env.PATH ?? '').split(delimiter);
  return names
    .flatMap((name) => (dirname(name) === '.' ? folders.map((folder) => join(folder, name)) : resolve(name)))
    .find(isProgram);
}

function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}
