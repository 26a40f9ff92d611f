import { autowired, bean } from '../container/index.js';
import { Hop, LinkContext, type CrawlUri, type Recording } from '../crawl/index.js';
import { UriError } from '../uri/index.js';
import { ContentExtractor } from './content-extractor.js';
import { isLikelyUri } from './guess/is-likely-uri.js';
import { uriFailure, type LinkCollector } from './link-collector.js';
import { ScriptExtractor } from './script-extractor.js';
import { readSwf } from './swf/read-swf.js';
import { SwfError } from './swf/swf-input.js';

/** Finds links in the ActionScript 1 and 2 of Flash films. */
@bean('org.archive.modules.extractor.ExtractorSWF')
export class SwfExtractor extends ContentExtractor {
  readonly extractorJS = autowired(ScriptExtractor, 'Searches `javascript:` links.', {
    otherwise: () => new ScriptExtractor(),
  });

  protected understands({ uri, visit }: CrawlUri): boolean {
    return /x-shockwave-flash/i.test(visit.contentType) || /\.swf$/i.test(uri.href);
  }

  protected read({ visit }: CrawlUri, recording: Recording, links: LinkCollector): boolean {
    try {
      readSwf(recording.content(), {
        address: (text) => {
          if (text.startsWith('javascript:')) this.extractorJS.value.collectInline(text, links);
          else addBothWays(links, text, LinkContext.Embed, Hop.Embed);
        },
        constant: (text) => {
          if (isLikelyUri(text)) addBothWays(links, text, LinkContext.Speculative, Hop.Speculative);
        },
      });
    } catch (error) {
      // Heritrix quirk: one unusable link ends the reading too, and the links before a fault are kept but not counted.
      if (error instanceof UriError) visit.addNonFatalFailure(uriFailure(error));
      else if (error instanceof SwfError) visit.addNonFatalFailure({ name: error.name, message: error.message });
      else throw error;
      links.found = 0;
    }
    return true;
  }
}

/** A player may resolve a link against the page or against the film. */
function addBothWays(links: LinkCollector, text: string, context: string, hop: Hop): void {
  const fromPage = links.addOrThrow(text, context, hop, links.embedder());
  const fromFilm = links.addOrThrow(text, context, hop);
  const isSame = fromPage?.uri.equals(fromFilm?.uri);
  fromPage?.visit.annotate(isSame ? 'extractorSWFRelToBoth' : 'extractorSWFRelToVia');
  fromFilm?.visit.annotate(isSame ? 'extractorSWFRelToBoth' : 'extractorSWFRelToBase');
  links.found++;
}
