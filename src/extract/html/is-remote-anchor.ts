import { LINE_END } from '../text/characters.js';

const MENTIONS_REMOTE = /data-remote/i;
const REMOTE = /data-remote[\t-\r ]*=[\t-\r ]*(["'])true/gi;

/** Whether a tag has Rails' `data-remote="true"`. Heritrix quirk: it must be on one line and end in the same quote. */
export function isRemoteAnchor(tag: string): boolean {
  if (!MENTIONS_REMOTE.test(tag)) return false;
  const firstBreak = tag.search(LINE_END);
  for (const { 0: found, 1: quote, index } of tag.matchAll(REMOTE)) {
    if (firstBreak >= 0 && firstBreak < index) return false;
    const rest = tag.slice(index + found.length);
    if (rest.endsWith(quote!) && (firstBreak < 0 || !LINE_END.test(rest))) return true;
    if (firstBreak >= index + found.length) return false;
  }
  return false;
}
