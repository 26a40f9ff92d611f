import { bean } from '../container/index.js';
import { Hop, LinkContext, type CrawlUri, type Recording } from '../crawl/index.js';
import type { Uri } from '../uri/index.js';
import { CONTENT_CUT, ContentExtractor } from './content-extractor.js';
import { looksLikeLink } from './guess/looks-like-link.js';
import { repairGuess } from './guess/repair-guess.js';
import { scanQuoted } from './guess/scan-quoted.js';
import type { LinkCollector } from './link-collector.js';
import { scriptStrings, type StringRole } from './precise/script-strings.js';
import { unescapeScript } from './text/unescape-script.js';

const SCRIPT_TYPE = /javascript|jscript|ecmascript|^application\/json/;
/** Any other string that the code uses as an address stands as it is, since `socket.io/a.js` only seems to have a host. */
const NEEDS_REPAIR = /^(www\.|https?%3A)|&amp;/i;
/** Strings in spelled quotes overlap, so a script can hold hundreds of times its own length in them. */
const MAX_CHARACTERS_GUESSED = 128 * 1024 * 1024;

/** Guesses at links among the strings of JavaScript and JSON. */
@bean('org.archive.modules.extractor.ExtractorJS')
export class ScriptExtractor extends ContentExtractor {
  protected override readonly readsWebText = true;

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

  protected follows(guess: string, page: CrawlUri, role?: StringRole): boolean {
    return looksLikeLink(guess, page, role);
  }

  protected collect(code: string, links: LinkCollector, isOwnFile: boolean, givenBase?: Uri): void {
    const { page } = links;
    const guessAt = (text: string, role?: StringRole): void => {
      if (links.placeholder?.test(text)) return;
      const guess =
        role === undefined || role === 'text' || NEEDS_REPAIR.test(text) ? repairGuess(text, page.uri) : text;
      if (!this.follows(guess, page, role)) return;
      const base = givenBase ?? (isOwnFile ? links.embedder() : page.base);
      if (links.add(guess, LinkContext.Script, Hop.Speculative, base)) links.found++;
    };
    const { preciseExtraction, fewerInventedUrls } = page.visit.improved;
    const strings = preciseExtraction || fewerInventedUrls ? scriptStrings(code) : undefined;
    for (const [text, role] of strings ?? []) {
      if (role === 'module' && preciseExtraction) addModule(text, links);
      // A string may hold markup or code, with strings of its own.
      else if (/["']/.test(text)) scanQuoted(text, guessAt);
      else guessAt(text, role);
    }
    if (strings !== undefined) return;
    scanQuoted(code, (text) => {
      links.charactersGuessed += text.length;
      if (links.charactersGuessed > MAX_CHARACTERS_GUESSED) return page.visit.annotate(CONTENT_CUT);
      guessAt(unescapeScript(text));
    });
  }
}

/** A bare name is for an import map or a bundler to resolve. */
function addModule(specifier: string, links: LinkCollector): void {
  if (/^(\.{0,2}\/|https?:)/.test(specifier) && links.add(specifier, 'script/@import', Hop.Embed)) links.found++;
}
