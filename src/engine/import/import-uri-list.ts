import { CrawlUri } from '../../crawl/index.js';
import { Uri, UriError } from '../../uri/index.js';
import type { EngineContext } from '../engine-context.js';
import { withPlainFile } from './with-plain-file.js';

export type UriListKind = 'recover' | 'include' | 'schedule' | 'force';

const LINES_PER_BREATH = 2000;
const COMPLAINTS_SHOWN = 10;
const TAG = /^F[+eidrsf] /;

/** Reads a list in the recovery log's format, `TAG URI [HOPS [VIA [CONTEXT]]]`, into the frontier. */
export async function importUriList(
  file: string,
  { kind, checkScope }: { kind: UriListKind; checkScope: boolean },
  main: EngineContext,
): Promise<void> {
  const { frontier } = main.crawl;
  let complaints = 0;
  const read = async (lines: Iterable<string>, tags: RegExp, take: (uri: CrawlUri) => void): Promise<void> => {
    let number = 0;
    for (const line of lines) {
      if (++number % LINES_PER_BREATH === 0) await main.breathe();
      const tag = TAG.exec(line)?.[0] ?? '';
      if (!tags.test(tag) || /^(\s*(#|$)|[TE] \d{14})/.test(line)) continue;
      try {
        const uri = uriOf(line.slice(tag.length));
        if (!checkScope || frontier.isInScope(uri)) take(uri);
      } catch (error) {
        if (!(error instanceof UriError)) throw error;
        if (complaints++ < COMPLAINTS_SHOWN) main.log('WARNING', `${file}:${number} is skipped: ${error.message}`);
      }
    }
  };
  const include = (uri: CrawlUri): void => frontier.include(uri);
  const schedule = (uri: CrawlUri): void => frontier.schedule(Object.assign(uri, { forceFetch: kind === 'force' }));

  await withPlainFile(file, main, async (source) => {
    if (kind !== 'recover') return read(source.lines(), /^/, kind === 'include' ? include : schedule);
    await read(source.lines(), /^F[si]/, include);
    await read(source.lines(), /^F\+/, schedule);
  });
  if (complaints > COMPLAINTS_SHOWN) main.log('WARNING', `${file}: ${complaints} lines were skipped in all.`);
}

function uriOf(text: string): CrawlUri {
  const [address = '', hopPath, via, context] = text.trim().split(/\s+/);
  return new CrawlUri(Uri.parse(address), hopPath, via && via.length > 1 ? Uri.parse(via) : undefined, context);
}
