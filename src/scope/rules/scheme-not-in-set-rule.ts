import { bean, setOf, setting, string } from '../../container/index.js';
import type { CrawlUri } from '../../crawl/index.js';
import { RejectingRule } from './rejecting-rule.js';

/** Rejects URIs of schemes that the crawl cannot fetch. */
@bean('org.archive.modules.deciderules.SchemeNotInSetDecideRule')
export class SchemeNotInSetRule extends RejectingRule {
  readonly schemes = setting(setOf(string), ['dns', 'ftp', 'http', 'https', 'sftp', 'whois'], 'The known schemes.');

  protected holds(uri: CrawlUri): boolean {
    return !this.schemes.value.has(uri.uri.scheme);
  }
}
