import type { CrawlUri } from '../crawl/index.js';

/** One repeat is common, as with `/a` and `/a/`. */
const REPEATS_OF_A_TRAP = 2;
const DIGEST_CHARACTERS = 12;

/** Marks each link that leads deeper with the page's digest, and drops those links once the same page keeps coming. */
export function stopTraps(uri: CrawlUri): void {
  const { digest, outlinks } = uri.visit;
  if (digest === undefined || uri.status !== 200) return;
  const [mark, before] = [digest.slice(-DIGEST_CHARACTERS), String(uri.data?.sameAs ?? '')];
  const repeats = before.startsWith(mark) ? Number(before.slice(mark.length)) + 1 : 0;
  const { href, path } = uri.uri;
  const folder = href.slice(0, href.length - uri.uri.pathQuery.length + path.lastIndexOf('/') + 1);
  const deeper = outlinks.all.filter(
    (link) => link.uri.href.startsWith(folder) && link.uri.path.lastIndexOf('/') > path.lastIndexOf('/'),
  );
  if (repeats >= REPEATS_OF_A_TRAP && deeper.length > 0) uri.visit.annotate('trap');
  for (const link of deeper) {
    if (repeats >= REPEATS_OF_A_TRAP) outlinks.remove(link);
    else link.keep('sameAs', mark + repeats);
  }
}
