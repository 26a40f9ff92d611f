import { bean, boolean, int, listOf, mapped, pattern, perUri, setting, string } from '../container/index.js';
import type { CrawlUri } from '../crawl/index.js';
import { candidatesAmong, type JavaPattern } from '../java/index.js';
import type { StringRole } from './precise/script-strings.js';
import { ScriptExtractor } from './script-extractor.js';
import { isUnicodeSpace } from './text/characters.js';

const caselessPatterns = listOf(mapped(string, (source) => pattern.convert(`(?i)${source}`)));

/** `ExtractorJS` with ways to make fewer wrong guesses. Its patterns must match as a whole, in any case. */
@bean('org.archive.modules.extractor.ConfigurableExtractorJS')
export class ConfigurableScriptExtractor extends ScriptExtractor {
  readonly strict = perUri(boolean, false, 'Follows only strings that begin with `http://` or `https://`.');
  readonly maximumCandidateLength = perUri(int, -1, 'Longer strings are not followed; 0 or less is no limit.');
  readonly forceStrictIfUrlMatchingRegexList = setting(caselessPatterns, [], 'URIs for which `strict` is always on.');
  readonly rejectRelativeMatchingRegexList = setting(caselessPatterns, [], 'Patterns of relative links to drop.');
  readonly rejectRelativeIgnoreList = setting(listOf(string), [], 'Relative links to drop, each written out.');
  readonly rejectScriptAttributeRegexList = setting(
    caselessPatterns,
    [],
    'A script whose attributes match is searched once, not twice. As in Heritrix, its links are still followed.',
  );

  override passesOver(attributes: string): boolean {
    const text = stripped(attributes);
    return text !== '' && matchesAny(this.rejectScriptAttributeRegexList.value, text);
  }

  protected override follows(guess: string, page: CrawlUri, role?: StringRole): boolean {
    const limit = this.maximumCandidateLength.for(page);
    if ((limit > 0 && guess.length > limit) || !super.follows(guess, page, role)) return false;
    if (/^https?:\/\//.test(guess)) return true;
    if (this.strict.for(page) || matchesAny(this.forceStrictIfUrlMatchingRegexList.value, page.uri.href)) return false;
    return (
      !this.rejectRelativeIgnoreList.value.includes(guess) &&
      !matchesAny(this.rejectRelativeMatchingRegexList.value, guess)
    );
  }
}

function matchesAny(patterns: readonly JavaPattern[], text: string): boolean {
  return candidatesAmong(patterns, text).some((each) => each.matches(text));
}

function stripped(text: string): string {
  let [start, end] = [0, text.length];
  while (start < end && isUnicodeSpace(text[start]!)) start++;
  while (start < end && isUnicodeSpace(text[end - 1]!)) end--;
  return text.slice(start, end);
}
