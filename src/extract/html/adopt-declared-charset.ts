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

/** Switches to the charset that a page declares, if the page still declares it when read that way. */
export function adoptDeclaredCharset(visit: Visit, recording: Recording): void {
  const declared = declaredCharset(visit, contentPrefix(recording, SNIFFED_CHARACTERS));
  if (declared === undefined || declared.name === recording.charset.name) return;
  if (declaredCharset(visit, contentPrefix(recording, SNIFFED_CHARACTERS, declared))?.name === declared.name) {
    visit.annotate(`usingCharsetInHTML:${declared.name}`);
    recording.charset = declared;
  } else {
    visit.annotate(`inconsistentCharsetInHTML:${declared.name}`);
  }
}

function declaredCharset(visit: Visit, prefix: string): Charset | undefined {
  const declaration =
    CHARSET_PARAMETER.exec(CONTENT_TYPE_META.exec(prefix)?.[0] ?? '') ??
    CHARSET_META.exec(prefix) ??
    XML_DECLARATION.exec(prefix);
  const name = declaration?.[1];
  if (name === undefined) return undefined;
  const charset = findCharset(name);
  // An annotation is part of a log line, so it must not hold a line break.
  if (charset === undefined) visit.annotate(detached(`unsatisfiableCharsetInHTML:${name.replace(/[\n\r]/g, ' ')}`));
  return charset;
}
