import { setting, string } from '../../container/index.js';
import { serverKeyOf, type CrawlUri } from '../../crawl/index.js';

/** A login for one server. */
export abstract class Credential {
  readonly domain = setting(string, '', 'The server: its host name, with the port if that is not 80, as in host:443.');

  /** Stands for this credential in stored state, which never holds the password. */
  abstract get key(): string;

  isFor(uri: CrawlUri): boolean {
    return this.domain.value.toLowerCase() === serverKeyOf(uri.uri)?.toLowerCase();
  }

  /** Whether the URI's server has seen this credential before. */
  isAcceptedAt(uri: CrawlUri): boolean {
    return uri.visit.server?.credentials?.includes(this.key) === true;
  }
}
