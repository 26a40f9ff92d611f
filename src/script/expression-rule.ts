import { bean, mapped, perUri, string } from '../container/index.js';
import { PredicatedRule, type CrawlUri } from '../crawl/index.js';
import { GroovyTemplate } from './groovy-template.js';
import { UriLoan } from './heritrix/uri-loan.js';
import { uriSample } from './heritrix/uri-sample.js';

const expression = mapped(string, (text) => new GroovyTemplate(`\${${text}}`, { samples: uriSample('curi') }));

/** Holds where a Groovy expression is true. */
@bean('org.archive.modules.deciderules.ExpressionDecideRule')
export class ExpressionRule extends PredicatedRule {
  readonly groovyExpression = perUri(expression, '', 'The condition, in which `curi` is the URI.', {
    keepsSpaces: false,
  });

  protected holds(uri: CrawlUri): boolean {
    const loan = new UriLoan(uri);
    // Heritrix quirk: the result is compared as text, so a matcher or a non-empty string is not true.
    const holds = this.groovyExpression.for(uri).fill(new Map([['curi', loan.object]])) === 'true';
    loan.settle();
    return holds;
  }
}
