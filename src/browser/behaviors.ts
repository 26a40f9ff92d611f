import type { Page } from 'puppeteer-core';
import { autowired, bean, classNameOf, int, long, setting } from '../container/index.js';
import { Counter, Hop, LinkContext, LoggerModule, type CrawlUri } from '../crawl/index.js';
import { LinkCollector } from '../extract/index.js';
import { parseQuietly, type Uri } from '../uri/index.js';
import { asBrowsersWrite } from './as-browsers-write.js';
import { readAnchors } from './read-anchors.js';

const MAX_LINKS = 50_000;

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
    const { outlinks, improved } = uri.visit;
    const links = new LinkCollector(uri, MAX_LINKS, this.loggerModule.value);
    const known = improved.preciseExtraction ? knownSpellings(uri) : undefined;
    for (const { sources, targets } of await readAnchors(tab, improved.preciseExtraction)) {
      // The scope must see a link in a frame as that frame's, since it may be a stranger's.
      const holder = holderOf(sources, uri);
      if (holder.status !== 200) continue;
      // What the extractors have found in a frame is queued from there, and is in the frame's metadata record.
      const extracted = holder === uri ? [] : holder.visit.outlinks.all.filter((link) => link.lastHop === Hop.Link);
      const taken = new Set(extracted.map((link) => link.uri.href));
      for (const url of targets) {
        const written = links.resolve(url);
        if (written === undefined) continue;
        const target = known?.get(asBrowsersWrite(written)) ?? written;
        if (taken.has(target.href)) continue;
        if (outlinks.claimRoom(MAX_LINKS)) outlinks.add(holder.createLink(target, LinkContext.Link, Hop.Link));
        this.linksFound.add();
      }
    }
  }

  override report(): string {
    return `${super.report()}    Links extracted: ${this.linksFound.value}\n`;
  }
}

/** The page and what the extractors have found in it and its frames, by the way that a browser writes each. */
function knownSpellings(page: CrawlUri): Map<string, Uri> {
  const found = [page, ...(page.visit.companions ?? [])].flatMap(({ visit }) => visit.outlinks.all);
  return new Map([...found, page].map(({ uri }) => [asBrowsersWrite(uri), uri]));
}

/** The innermost frame that was fetched, or else the page. One that its parent has written belongs to that parent. */
function holderOf(sources: string[], page: CrawlUri): CrawlUri {
  for (const source of sources) {
    const address = parseQuietly(source)?.href;
    const frame = page.visit.companions?.findLast(({ uri }) => uri.href === address && address !== page.uri.href);
    if (frame !== undefined) return frame;
  }
  return page;
}
