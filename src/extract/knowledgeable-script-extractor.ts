import { bean } from '../container/index.js';
import { Hop, LinkContext } from '../crawl/index.js';
import { Uri, UriError } from '../uri/index.js';
import { ConfigurableScriptExtractor } from './configurable-script-extractor.js';
import type { LinkCollector } from './link-collector.js';
import { unescapeScript } from './text/unescape-script.js';

const DRUPAL_SETTINGS = 'jQuery.extend(Drupal.settings,';
const QUOTE = /['"]/g;
const BASE_PATH = /['"]basePath['"]:[^'"]*['"]([^'"]+)['"]/y;
const YOUTUBE_PLAYER =
  /new[\t-\r ]+YT\.Player\(['"][^'"]+['"],[\t-\r ]+\{[\t-\r \w:'",]+videoId:[\t-\r ]+['"]([\w-]+)['"],/;

/** Also knows Drupal's base path and YouTube's embedded player. */
@bean('org.archive.modules.extractor.KnowledgableExtractorJS')
export class KnowledgeableScriptExtractor extends ConfigurableScriptExtractor {
  protected override collect(code: string, links: LinkCollector, isOwnFile: boolean): void {
    const video = YOUTUBE_PLAYER.exec(code)?.[1];
    if (video !== undefined) links.add(`https://www.youtube.com/watch?v=${video}`, LinkContext.Inferred, Hop.Inferred);
    const base = drupalBase(code, links.page.uri);
    // Heritrix quirk: in a script file, the page that embeds it still comes before the base path.
    super.collect(code, links, isOwnFile, base && isOwnFile ? (links.page.via ?? base) : base);
  }
}

function drupalBase(code: string, page: Uri): Uri | undefined {
  for (let at = code.indexOf(DRUPAL_SETTINGS); at >= 0; at = code.indexOf(DRUPAL_SETTINGS, QUOTE.lastIndex)) {
    QUOTE.lastIndex = at;
    if (!QUOTE.test(code)) break;
    BASE_PATH.lastIndex = QUOTE.lastIndex - 1;
    const path = BASE_PATH.exec(code)?.[1];
    if (path === undefined) continue;
    try {
      return Uri.resolve(page, unescapeScript(path));
    } catch (error) {
      if (error instanceof UriError) break;
      throw error;
    }
  }
  return undefined;
}
