import { CrawlUri, Directive, extendHopPath, Hop, REDIRECT_CONTEXT, type OwnKey } from '../crawl/index.js';
import { Uri } from '../uri/index.js';
import type { Place, Task } from './task.js';

export const placeOf = ({ uri, hopPath, inherited }: CrawlUri): Place => ({ url: uri.href, hopPath, inherited });

/** The URI to queue for a task, which it carries in its data under `key`. */
export function uriFor(task: Task, url: string, from: Place, key: OwnKey): CrawlUri {
  const isFrame = task.kind === 'frame';
  const inThread = !isFrame && task.reason === 'thread';
  const [hop, context] =
    task.redirects > 0
      ? [Hop.Redirect, REDIRECT_CONTEXT]
      : isFrame
        ? [Hop.Embed, '=SCRAPER_FRAME']
        : [Hop.Link, '=SCRAPER_CLUE'];
  // A whole thread counts as one hop, or the scope's limit on hops would cut a long list short.
  const start = inThread && task.position > 2 && task.redirects === 0 ? from.hopPath.replace(/LR*$/, '') : from.hopPath;
  const uri = new CrawlUri(Uri.trusted(url), extendHopPath(start, hop), Uri.trusted(from.url), context);
  uri.forceFetch = true;
  uri.source = new CrawlUri(uri.via!, from.hopPath);
  uri.inherited = uri.source.inherited = from.inherited;
  uri.keep(key, JSON.stringify(task));
  uri.keep('needsContent', true);
  if (isFrame) uri.exemptFromScope();
  if (isFrame || inThread) uri.directive = Directive.Medium;
  return uri;
}
