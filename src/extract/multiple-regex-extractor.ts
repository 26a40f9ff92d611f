import { mapOf, pattern, perUri, type PerUri } from '../container/index.js';
import { failureOf, Hop, LinkContext, type CrawlUri, type TextTemplate } from '../crawl/index.js';
import type { JavaMatch } from '../java/index.js';
import { CONTENT_CUT } from './content-extractor.js';
import { Extractor } from './extractor.js';
import type { LinkCollector } from './link-collector.js';

/** The combinations grow as a power of the page's size. */
const MAX_COMBINATIONS = 100_000;

type Groups = (string | null)[];

const groupsOf = (match: JavaMatch): Groups => Array.from(match, (group) => group ?? null);

/** Builds a link from every combination of the matches of several regular expressions. */
export abstract class MultipleRegexExtractor extends Extractor {
  readonly uriRegex = perUri(pattern, '', 'Must match the whole URI. The template has its groups as uriRegex[n].');
  readonly contentRegexes = perUri(
    mapOf(pattern),
    {},
    'Each must match the content. The template has its groups as NAME[n].',
  );
  abstract readonly template: PerUri<TextTemplate>;

  /** Unlike most extractors, it also reads error pages, and content that another has dealt with. */
  protected override appliesTo(uri: CrawlUri): boolean {
    const { contentLength, recording } = uri.visit;
    if (contentLength <= 0 || recording === undefined) return false;
    return uri.status !== 404 || (this.extractorParameters.value?.extract404s.for(uri) ?? false);
  }

  protected extract(uri: CrawlUri, links: LinkCollector): void {
    const matches = this.#matchesIn(uri);
    if (matches === undefined) return;
    const count = [...matches.values()].reduce((product, { length }) => product * length, 1);
    if (count > MAX_COMBINATIONS || uri.visit.recording!.contentCut) uri.visit.annotate(CONTENT_CUT);
    try {
      for (let serial = 0; serial < Math.min(count, MAX_COMBINATIONS); serial++) {
        links.add(this.template.for(uri).fill(combination(matches, serial)), LinkContext.Inferred, Hop.Inferred);
      }
    } catch (error) {
      // Heritrix forgives an extractor this one exception.
      const failure = failureOf(error);
      if (failure.name !== 'java.lang.NullPointerException') throw error;
      uri.visit.annotate(`err=${failure.name}`);
      uri.visit.addNonFatalFailure(failure);
    }
  }

  #matchesIn(uri: CrawlUri): Map<string, Groups[]> | undefined {
    const address = this.uriRegex.for(uri).execWhole(uri.uri.href);
    if (address === undefined) return undefined;
    const recording = uri.visit.recording!;
    const text = recording.text();
    if (recording.contentFailure) return void uri.visit.addNonFatalFailure(recording.contentFailure);
    const matches = new Map([['uriRegex', [groupsOf(address)]]]);
    for (const [name, regex] of this.contentRegexes.for(uri)) {
      const found: Groups[] = [];
      for (const match of regex.matchAll(text)) if (found.push(groupsOf(match)) > MAX_COMBINATIONS) break;
      if (found.length === 0) return undefined;
      matches.set(name, found);
    }
    return matches;
  }
}

/** The first expression's match changes fastest. */
function combination(matches: ReadonlyMap<string, Groups[]>, serial: number): Map<string, Groups> {
  const chosen = new Map<string, Groups>();
  for (const [name, found] of matches) {
    chosen.set(name, found[serial % found.length]!);
    serial = Math.floor(serial / found.length);
  }
  return chosen;
}
