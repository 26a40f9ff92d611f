import type { Recording, Visit } from '../../crawl/index.js';
import { findCharset, type Charset } from '../../java/index.js';
import { detached } from '../../uri/index.js';
import { contentPrefix } from '../text/content-prefix.js';

export const SNIFFED_CHARACTERS = 1000;

const CONTENT_TYPE_META = /<meta[\t-\r ][^>]*http-equiv[\t-\r ]*=[\t-\r ]*['"]content-type['"][^>]*>/i;
// Heritrix quirk: here `charset` must be in lower case, and in the next pattern its value must be quoted.
const CHARSET_PARAMETER = /charset=([^'";\t-\r >]+)/;
const CHARSET_META = /<meta[\t-\r ][^>]*charset=['"]([^'";\t-\r >]+)['"]/i;
const XML_DECLARATION = /<\?xml[\t-\r ][^>]*encoding=['"]([^'"]+)['"]/i;

/** Where a format names its charset. */
export interface CharsetDeclaration {
  readonly format: string;
  /** How many characters are searched. */
  readonly within: number;
  nameIn(prefix: string): string | undefined;
}

const IN_HTML: CharsetDeclaration = {
  format: 'HTML',
  within: SNIFFED_CHARACTERS,
  nameIn: (prefix) =>
    (CHARSET_PARAMETER.exec(CONTENT_TYPE_META.exec(prefix)?.[0] ?? '') ??
      CHARSET_META.exec(prefix) ??
      XML_DECLARATION.exec(prefix))?.[1],
};

/** Switches to the charset that a page declares, if the page still declares it when read that way. */
export function adoptDeclaredCharset(visit: Visit, recording: Recording, place = IN_HTML): void {
  const prefix = contentPrefix(recording, place.within);
  const declared = declaredCharset(visit, prefix, place);
  if (declared === undefined || declared.name === recording.charset.name) return;
  const reread = contentPrefix(recording, place.within, declared);
  if (reread === prefix || declaredCharset(visit, reread, place)?.name === declared.name) {
    visit.annotate(`usingCharsetIn${place.format}:${declared.name}`);
    recording.charset = declared;
  } else {
    visit.annotate(`inconsistentCharsetIn${place.format}:${declared.name}`);
  }
}

function declaredCharset(visit: Visit, prefix: string, place: CharsetDeclaration): Charset | undefined {
  const name = place.nameIn(prefix);
  if (name === undefined) return undefined;
  const charset = findCharset(name);
  if (charset !== undefined) return charset;
  // An annotation is part of a log line, so it must not hold a line break.
  visit.annotate(detached(`unsatisfiableCharsetIn${place.format}:${name.replace(/[\n\r]/g, ' ')}`));
  return undefined;
}
