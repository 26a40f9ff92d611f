import { CONTENT_ENCODINGS, type Recording, type Visit } from '../../crawl/index.js';
import { headerElements, type ResponseHead } from '../../http/index.js';
import { findCharset, javaTrim, LATIN1, type Charset } from '../../java/index.js';
import { BoundedCache } from '../../store/index.js';

/** Null where the type names no charset, and the label where that is unknown. */
type NamedCharset = Charset | string | null;

const charsetsByType = new BoundedCache<string, NamedCharset>(200);
const LONGEST_LABEL = 1000;

/** Tells the recording how its body is to be read, and notes what in the head cannot be honoured. */
export function describeContent(head: ResponseHead, recording: Recording, visit: Visit, fallback: Charset): void {
  const named = charsetOf(head.mayHaveBody ? (head.first('content-type') ?? '') : '');
  if (typeof named === 'string') visit.annotate(`unsatisfiableCharsetInHeader:${named}`);
  recording.charset = named === null || typeof named === 'string' ? fallback : named;
  if (!head.mayHaveBody) return;

  recording.chunked = head.isChunked;
  const header = head.first('content-encoding');
  if (header === undefined) return;
  const coding = javaTrim(header);
  if (CONTENT_ENCODINGS.has(coding.toLowerCase())) recording.contentEncoding = coding.toLowerCase();
  else visit.annotate(`unsatisfiableContentEncoding:${coding.slice(0, LONGEST_LABEL)}`);
}

function charsetOf(contentType: string): NamedCharset {
  let named = charsetsByType.get(contentType);
  if (named !== undefined) return named;
  const [type] = headerElements(contentType);
  const label = type?.parameters.find(({ name }) => name.toLowerCase() === 'charset')?.value;
  // Heritrix quirk: without a Content-Type the charset is ISO-8859-1, whatever the default encoding.
  if (type === undefined) named = LATIN1;
  else named = label?.trim() ? (findCharset(label) ?? label.trim().slice(0, LONGEST_LABEL)) : null;
  if (contentType.length <= LONGEST_LABEL) charsetsByType.set(contentType, named);
  return named;
}
