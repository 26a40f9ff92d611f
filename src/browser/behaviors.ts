import type { Page } from 'puppeteer-core';
import { autowired, bean, classNameOf, int, long, setting } from '../container/index.js';
import { Counter, Hop, LinkContext, LoggerModule, type CrawlUri } from '../crawl/index.js';
import { LinkCollector } from '../extract/index.js';

const MAX_LINKS = 50_000;
/** Only `href` has the query in the page's charset, but in SVG it is no address. */
const READ_LINKS = `Array.from(document.querySelectorAll('a[href]'), (a) =>
  typeof a.href === 'string' ? a.href : URL.parse?.(a.getAttribute('href'), a.baseURI)?.href)`;

/** Something to do on a page once it has loaded. */
export abstract class Behavior {
  abstract run(tab: Page, uri: CrawlUri): Promise<void>;

  report(): string {
    return `  Behavior: ${classNameOf(this)}\n`;
  }
}

/** Scrolls to the foot of the page, so that what loads on sight does load. */
@bean('org.archive.modules.behaviors.ScrollDownBehavior')
export class ScrollDownBehavior extends Behavior {
  readonly timeout = setting(long, 5000, 'The longest time to scroll, in milliseconds.', { min: 0 });
  readonly scrollInterval = setting(int, 50, 'The pause after each fifth of a screen, in milliseconds.', { min: 0 });

  async run(tab: Page): Promise<void> {
    await tab.evaluate(`(async () => {
      for (let before = -1, end = Date.now() + ${this.timeout.value}; scrollY > before && Date.now() < end; ) {
        before = scrollY;
        scrollBy({ top: innerHeight / 5, behavior: 'instant' });
        await new Promise((wake) => setTimeout(wake, ${this.scrollInterval.value}));
      }
    })()`);
  }
}

/** Takes the links that the page has after its scripts have run. */
@bean('org.archive.modules.behaviors.ExtractLinksBehavior')
export class ExtractLinksBehavior extends Behavior {
  static readonly constructorArgs = ['loggerModule'];
  readonly loggerModule = autowired(LoggerModule, 'Where links that are not usable URIs are logged.');
  readonly linksFound = new Counter();

  async run(tab: Page, uri: CrawlUri): Promise<void> {
    const found: unknown = await tab.evaluate(READ_LINKS);
    const links = new LinkCollector(uri, MAX_LINKS, this.loggerModule.value);
    // The page's scripts can make the answer anything.
    for (const url of new Set(Array.isArray(found) ? found.map(String) : [])) {
      if (/^https?:/.test(url) && links.add(url, LinkContext.Link, Hop.Link)) this.linksFound.add();
    }
  }

  override report(): string {
    return `${super.report()}    Links extracted: ${this.linksFound.value}\n`;
  }
}
