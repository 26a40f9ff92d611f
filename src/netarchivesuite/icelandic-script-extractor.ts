import {
  bean,
  Counter,
  listOf,
  pattern,
  perUri,
  ScriptExtractor,
  type CrawlUri,
  type Recording,
} from '../plugin-api.js';

const LONGEST_LINK = 150;
const LOOKS_LIKE_LINK = /^(?:\w|\.{0,2}\/)[^\s<>]*[./][^\s<>]*[\w/]$/;

/** Guesses at links in scripts by an older and looser test than ExtractorJS, and then drops the usual false ones. */
@bean('dk.netarkivet.harvester.harvesting.extractor.IcelandicExtractorJS')
export class IcelandicScriptExtractor extends ScriptExtractor {
  readonly rejectRelativeMatchingRegexList = perUri(listOf(pattern), [], 'Strings that match are not followed.');
  readonly falsePositives = new Counter();

  override report(): string {
    return `${super.report()}  False positives eliminated: ${this.falsePositives.value}\n`;
  }

  protected override understands(uri: CrawlUri, recording: Recording): boolean {
    return uri.uri.href !== 'http://www.google-analytics.com/urchin.js' && super.understands(uri, recording);
  }

  protected override follows(guess: string, page: CrawlUri): boolean {
    // The length comes first, which bounds the cost of the patterns.
    if (guess.length > LONGEST_LINK || !LOOKS_LIKE_LINK.test(guess)) return false;
    const isFalse =
      guess.includes('/.') ||
      guess.includes('@') ||
      this.rejectRelativeMatchingRegexList.for(page).some((rejected) => rejected.matches(guess));
    if (isFalse) this.falsePositives.add();
    return !isFalse;
  }
}
