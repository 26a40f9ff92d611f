import {
  Directive,
  Hop,
  LinkContext,
  ROBOTS_NOTED,
  serverKeyOf,
  Status,
  type CrawlUri,
  type ServerCache,
} from '../crawl/index.js';
import { Uri, UriError } from '../uri/index.js';

const MAX_REDIRECTS = 5;

/** The server whose rules the URI is to give, if it is a robots.txt or the target of one's redirect. */
export function robotsServerOf({ uri, data }: CrawlUri): string | undefined {
  if (data?.robotsOf !== undefined) return String(data.robotsOf);
  return uri.scheme.startsWith('http') && uri.decodedPath === '/robots.txt' ? serverKeyOf(uri) : undefined;
}

export const isUnreachable = ({ status }: CrawlUri): boolean => status >= 500 || status === 429 || status <= 0;

/** Takes note of a robots.txt as RFC 9309 says. Gives the target of a redirect, which must be fetched first. */
export function noteRobots(uri: CrawlUri, server: string, servers: ServerCache): CrawlUri | undefined {
  const { status, visit } = uri;
  visit.set(ROBOTS_NOTED, true);
  if (status === Status.Deferred) return undefined;
  const target = status >= 300 && status < 400 ? redirectOf(uri, server) : undefined;
  if (target !== undefined) return target;
  if (isUnreachable(uri)) servers.updateServer(uri, { robotsFetchedAt: Date.now(), robotsValid: false }, server);
  else servers.robots.accept(uri, status < 300 ? visit.recording?.content() : undefined, server);
  return undefined;
}

function redirectOf(uri: CrawlUri, server: string): CrawlUri | undefined {
  const [location, earlier] = [uri.visit.responseHeaders?.get('location'), Number(uri.data?.robotsRedirects ?? 0)];
  if (location === undefined || earlier >= MAX_REDIRECTS) return undefined;
  try {
    const link = uri.createLink(Uri.resolve(uri.uri, location), LinkContext.Prerequisite, Hop.Prerequisite);
    if (!/^https?$/.test(link.uri.scheme)) return undefined;
    Object.assign(link, {
      isPrerequisite: true,
      forceFetch: true,
      directive: Directive.Highest,
      queueKey: uri.queueKey,
    });
    link.keep('robotsOf', server);
    link.keep('robotsRedirects', earlier + 1);
    link.exemptFromScope();
    for (const other of uri.visit.outlinks.all.filter(({ lastHop }) => lastHop === Hop.Redirect))
      uri.visit.outlinks.remove(other);
    return link;
  } catch (error) {
    if (error instanceof UriError) return undefined;
    throw error;
  }
}
