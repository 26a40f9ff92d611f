import { UTF8 } from '../../java/index.js';
import { isTopLevelDomain, type Uri } from '../../uri/index.js';

const ENCODED_ADDRESS = /^https?%3A[^\n\r\x85\u2028\u2029]*$/i;
const STARTS_WITH_HOST = /^(?:[^./]+\.)+([^./]+)(?:\/[^\n\r\x85\u2028\u2029]*)?$/;

/** Undoes what scripts often do to an address: escaping it, or leaving out its scheme. */
export function repairGuess(guess: string, page: Uri): string {
  let text = guess.includes('&') ? guess.replaceAll('&amp;', '&') : guess;
  if (ENCODED_ADDRESS.test(text)) text = decodeForm(text.replace(/[^\0-\x7f]/gu, '?')) ?? text;
  const lastLabel = STARTS_WITH_HOST.exec(text)?.[1];
  if (lastLabel === undefined || !isTopLevelDomain(lastLabel)) return text;
  return `${page.host !== undefined && text.startsWith(page.host) ? page.scheme : 'http'}://${text}`;
}

/** Decodes a form value as UTF-8. Undefined if an escape is broken. */
export function decodeForm(text: string): string | undefined {
  if (/%(?![\da-f]{2})/i.test(text)) return undefined;
  return text
    .replaceAll('+', ' ')
    .replace(/(?:%..)+/g, (run) => UTF8.decode(Buffer.from(run.replaceAll('%', ''), 'hex')));
}
