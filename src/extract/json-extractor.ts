import { bean } from '../container/index.js';
import { Hop, LinkContext, type CrawlUri, type Recording } from '../crawl/index.js';
import { ContentExtractor } from './content-extractor.js';
import { isLikelyUri } from './guess/is-likely-uri.js';
import { decodeJson } from './json/decode-json.js';
import { JsonError, walkJson, type JsonVisitor } from './json/walk-json.js';
import type { LinkCollector } from './link-collector.js';

const JSON_ADDRESS = /^https?:\/\/[^/]+\/.+\.json\b/;
/** Later members still count if they hold links, but in the place where they last stand. */
const MAX_NAMES_WITHOUT_LINKS = 100_000;

/** Follows the strings of a JSON object that look like links. It leaves the body to later extractors too. */
@bean('org.archive.modules.extractor.ExtractorJson')
export class JsonExtractor extends ContentExtractor {
  protected understands({ uri, visit }: CrawlUri): boolean {
    return visit.contentType.includes('json') || JSON_ADDRESS.test(uri.href);
  }

  protected override unreadable(): void {}

  protected read(_uri: CrawlUri, recording: Recording, links: LinkCollector): boolean {
    const tree = new LinkTree();
    try {
      walkJson(decodeJson(recording.content()), tree);
    } catch (error) {
      if (error instanceof JsonError) return false;
      throw error;
    }
    forEachLink(tree.root, (text) => {
      if (links.add(text, LinkContext.Inferred, Hop.Inferred)) links.found++;
    });
    return false;
  }
}

type Members = Map<string | undefined, string | Members | undefined>;

/** Of a repeated name, the last value counts, in the first place. Heritrix quirk: nothing in an array is looked at. */
class LinkTree implements JsonVisitor {
  readonly root: Members = new Map();
  #members = this.root;
  readonly #outer: [Members, string | undefined][] = [];
  #arrayDepth = 0;
  #namesWithoutLinks = 0;

  open(name: string | undefined, isArray: boolean): void {
    if (isArray || this.#arrayDepth > 0) {
      this.value(name, undefined);
      this.#arrayDepth++;
      return;
    }
    this.#outer.push([this.#members, name]);
    this.#members = new Map();
  }

  close(): void {
    if (this.#arrayDepth > 0) return void this.#arrayDepth--;
    const inner = this.#members;
    const [outer, name] = this.#outer.pop()!;
    this.#members = outer;
    this.#set(name, [...inner.values()].some(Boolean) ? inner : undefined);
  }

  value(name: string | undefined, text: string | undefined): void {
    if (this.#arrayDepth > 0 || name === undefined) return;
    this.#set(name, text !== undefined && isLikelyUri(text) ? text : undefined);
  }

  #set(name: string | undefined, found: string | Members | undefined): void {
    if (found !== undefined || this.#namesWithoutLinks++ < MAX_NAMES_WITHOUT_LINKS) this.#members.set(name, found);
    else this.#members.delete(name);
  }
}

function forEachLink(members: Members, take: (text: string) => void): void {
  for (const found of members.values()) {
    if (typeof found === 'string') take(found);
    else if (found !== undefined) forEachLink(found, take);
  }
}
