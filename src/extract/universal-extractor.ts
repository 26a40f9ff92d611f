import { bean, long, perUri } from '../container/index.js';
import { Hop, LinkContext, type CrawlUri, type Recording } from '../crawl/index.js';
import { isTopLevelDomain, MAX_URI_LENGTH, Uri, UriError } from '../uri/index.js';
import { ContentExtractor } from './content-extractor.js';
import { MAX_UNMETERED_OUTLINKS } from './extractor.js';
import { uriFailure, type LinkCollector } from './link-collector.js';

const WORD = /[#-&+-;=?-Z_a-z~]+/g;
/** A word that outgrows a URI is dropped, with the character after it, and a new one begins. */
const WORD_PERIOD = MAX_URI_LENGTH + 2;
const BARE_ADDRESS = /^https?:\/\/\d{1,3}(?:\.\d{1,3}){3}$/;
const LAST_LABEL = /\.(museum|[a-z]{2,5}(?=\/|$))/gi;
// This extractor's top-level domains are those of some years before the common table.
const SINCE_RETIRED = /^(?:cs|eh|nt|um|yu)$/i;
const NOT_YET_KNOWN = /^(?:arpa|asia|ax|cat|eu|gb|jobs|me|mobi|rs|su|tel|tl)$/i;

/** Searches the bytes of any file for words that look like absolute links. */
@bean('org.archive.modules.extractor.ExtractorUniversal')
export class UniversalExtractor extends ContentExtractor {
  readonly maxSizeToParse = perUri(long, 1_048_576, 'How many bytes are searched; 0 or less for all.');

  protected override linkLimit(): number {
    return MAX_UNMETERED_OUTLINKS;
  }

  protected understands(): boolean {
    return true;
  }

  protected read(uri: CrawlUri, recording: Recording, links: LinkCollector): boolean {
    const limit = this.maxSizeToParse.for(uri);
    const text = recording.content().toString('latin1', 0, limit > 0 ? limit : undefined);
    try {
      for (const { 0: run, index } of text.matchAll(WORD)) {
        // Heritrix quirk: a word counts only once another character follows it.
        if (index + run.length === text.length) break;
        const word = run.slice(run.length - (run.length % WORD_PERIOD));
        if (word.length <= 3 || word.length > MAX_URI_LENGTH || !namesHost(word)) continue;
        links.found++;
        links.add(Uri.parse(trimmed(word)).href, LinkContext.Speculative, Hop.Speculative);
      }
    } catch (error) {
      // Heritrix quirk: the first unusable word ends the search, and a host name without a scheme is one.
      if (!(error instanceof UriError)) throw error;
      uri.visit.addNonFatalFailure(uriFailure(error));
    }
    return true;
  }
}

function namesHost(word: string): boolean {
  if (word.indexOf('.') <= 0) return false;
  if (BARE_ADDRESS.test(word)) return true;
  return [...word.matchAll(LAST_LABEL)].some(
    ([, label]) => SINCE_RETIRED.test(label!) || (isTopLevelDomain(label!) && !NOT_YET_KNOWN.test(label!)),
  );
}

function trimmed(word: string): string {
  let end = word.length;
  while (word[end - 1] === '.') end--;
  return word.slice(Math.max(0, word.search(/http/i)), end);
}
