import { Hop, type CrawlUri } from '../crawl/index.js';

/** One repeat is common, as with `/a` and `/a/`. */
const REPEATS_OF_A_TRAP = 2;
/** No real site nests so many pages of one body, whatever their links. */
const MOST_REPEATS = 7;
const DIGEST_CHARACTERS = 12;
/** A server may redirect such a name to a folder. */
const BARE_NAME = /^[^/.?]+$/;
/** Starts a mark that counts only once a redirect has led deeper. */
const UNSURE = '?';

/** Marks each link that leads deeper with the page's digest, and drops those links once the same page keeps coming. */
export function stopTraps(uri: CrawlUri): void {
  const { digest, outlinks } = uri.visit;
  const { href, path } = uri.uri;
  const before = String(uri.data?.sameAs ?? '');
  const folder = href.slice(0, href.length - uri.uri.pathQuery.length + path.lastIndexOf('/') + 1);
  const within = outlinks.all.filter((link) => link.uri.href.startsWith(folder));
  const stepOf = (link: CrawlUri): string => link.uri.href.slice(folder.length);
  const isDeeper = (link: CrawlUri): boolean => link.uri.path.lastIndexOf('/') > path.lastIndexOf('/');
  if (before !== '' && uri.status >= 300 && uri.status < 400)
    for (const link of within) link.keep('sameAs', isDeeper(link) ? before.replace(UNSURE, '') : before);
  if (digest === undefined || uri.status !== 200) return;

  const mark = digest.slice(-DIGEST_CHARACTERS);
  const repeats = before.startsWith(mark) ? Number(before.slice(mark.length)) + 1 : 0;
  const onward = within.filter((link) => isDeeper(link) || BARE_NAME.test(stepOf(link)));
  // Unless the server added a slash to this page's name, a bare name is most likely a page beside it.
  const addsSlashes = uri.lastHop === Hop.Redirect && href === `${uri.via?.href}/`;
  const deeper = addsSlashes ? onward : onward.filter(isDeeper);
  // A trap offers again the step that led here. A site that scripts build has one body too, but other links on each page.
  const repeatsStep = deeper.some(
    (link) => (addsSlashes && href.endsWith(`/${stepOf(link)}/`)) || (isDeeper(link) && href.endsWith(stepOf(link))),
  );
  for (const link of onward) link.keep('sameAs', (isDeeper(link) ? '' : UNSURE) + mark + repeats);
  if (deeper.length === 0 || repeats < (repeatsStep ? REPEATS_OF_A_TRAP : MOST_REPEATS)) return;
  uri.visit.annotate('trap');
  for (const link of deeper) outlinks.remove(link);
}
