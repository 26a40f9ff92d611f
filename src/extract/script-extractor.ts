import { bean } from '../container/index.js';
import { Hop, LinkContext, type CrawlUri, type Recording } from '../crawl/index.js';
import type { Uri } from '../uri/index.js';
import { CONTENT_CUT, ContentExtractor } from './content-extractor.js';
import { isLikelyUri } from './guess/is-likely-uri.js';
import { repairGuess } from './guess/repair-guess.js';
import { scanQuoted } from './guess/scan-quoted.js';
import type { LinkCollector } from './link-collector.js';
import { unescapeScript } from './text/unescape-script.js';

const SCRIPT_TYPE = /javascript|jscript|ecmascript|^application\/json/;
/** Strings in spelled quotes overlap, so a script can hold hundreds of times its own length in them. */
const MAX_CHARACTERS_GUESSED = 128 * 1024 * 1024;

/** Guesses at links among the strings of JavaScript and JSON. */
@bean('org.archive.modules.extractor.ExtractorJS')
export class ScriptExtractor extends ContentExtractor {
  /** For a script inside another document. Its links count for that document's extractor, even if this one is off. */
  collectInline(code: string, links: LinkCollector): void {
    this.collect(code, links, false);
  }

  /** Whether a script element with these attributes is spared one of its two searches. */
  passesOver?(attributes: string): boolean;

  protected understands({ uri, visit, viaContext }: CrawlUri): boolean {
    return SCRIPT_TYPE.test(visit.contentType) || /\.js$/i.test(uri.href) || /^script/i.test(viaContext);
  }

  protected read(_uri: CrawlUri, recording: Recording, links: LinkCollector): boolean {
    this.collect(recording.text(), links, true);
    return true;
  }

  protected follows(guess: string, _page: CrawlUri): boolean {
    return isLikelyUri(guess);
  }

  protected collect(code: string, links: LinkCollector, isOwnFile: boolean, givenBase?: Uri): void {
    scanQuoted(code, (text) => {
      links.charactersGuessed += text.length;
      if (links.charactersGuessed > MAX_CHARACTERS_GUESSED) return links.page.visit.annotate(CONTENT_CUT);
      const guess = repairGuess(unescapeScript(text), links.page.uri);
      if (!this.follows(guess, links.page)) return;
      const base = givenBase ?? (isOwnFile ? links.embedder() : links.page.base);
      if (links.add(guess, LinkContext.Script, Hop.Speculative, base)) links.found++;
    });
  }
}
