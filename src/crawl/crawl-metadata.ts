import { bean, optional, perUri, setting, string } from '../container/index.js';
import type { CrawlUri } from './crawl-uri.js';
import { USER_AGENT_VERSION } from './software.js';

/** Says who is crawling and why, to sites and in the archive. */
@bean('org.archive.modules.CrawlMetadata')
export class CrawlMetadata {
  readonly jobName = setting(optional(string), null, 'The name of the crawl.');
  readonly description = setting(string, '', 'What the crawl is for.');
  readonly operator = setting(string, '', 'Who runs the crawl.');
  readonly organization = setting(string, '', 'The organization behind the crawl.');
  readonly audience = setting(string, '', 'Who the crawl is for.');
  readonly operatorContactUrl = perUri(
    string,
    'ENTER-A-CONTACT-HTTP-URL-FOR-CRAWL-OPERATOR',
    'A page where site owners can learn about the crawl and reach you.',
  );
  readonly operatorFrom = perUri(string, '', 'An e-mail address for the From header.');
  readonly userAgentTemplate = perUri(
    string,
    'Mozilla/5.0 (compatible; heritrix/@VERSION@ +@OPERATOR_CONTACT_URL@)',
    'The User-Agent header. It must hold @OPERATOR_CONTACT_URL@.',
  );
  readonly robotsPolicyName = perUri(string, 'obey', 'The name of the robots policy.');

  userAgentFor(uri: Pick<CrawlUri, 'overlay'>): string {
    return this.userAgentTemplate
      .for(uri)
      .replace('@OPERATOR_CONTACT_URL@', () => this.operatorContactUrl.for(uri))
      .replace('@VERSION@', USER_AGENT_VERSION);
  }

  /** Whether the URI's robots policy heeds `<meta name="robots" content="nofollow">`. */
  obeysMetaNofollow(uri: CrawlUri): boolean {
    return this.robotsPolicyName.for(uri) !== 'ignore';
  }
}
