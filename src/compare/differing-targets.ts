import type { FieldDifference } from './comparison.js';
import { NO_HEADER, type UrlFacts } from './url-facts.js';

const BEFORE_REFRESH_TARGET = /^\s*[\d.]*\s*[;,]?\s*(?:url\s*=\s*)?['"]?/i;

/** The stored headers that send a browser to different places. How they spell a place does not count, nor a delay. */
export function differingTargets(url: string, a: UrlFacts, b: UrlFacts): FieldDifference[] {
  const ofLocation = (value: string): string => {
    if (value === NO_HEADER) return '';
    return URL.canParse(value, url) ? new URL(value, url).href : value;
  };
  // Without a target, a browser stays at the page.
  const ofRefresh = (value: string): string =>
    ofLocation(value === NO_HEADER ? '' : value.replace(BEFORE_REFRESH_TARGET, '').replace(/['"]$/, ''));
  const headers = [
    ['location', a.stored?.location, b.stored?.location, ofLocation],
    ['refresh', a.stored?.refresh, b.stored?.refresh, ofRefresh],
    ['formLocation', a.formLocation, b.formLocation, ofLocation],
  ] as const;
  return headers.flatMap(([field, x, y, placeOf]) =>
    x === undefined || y === undefined || x === y || placeOf(x) === placeOf(y) ? [] : { field, a: x, b: y },
  );
}
