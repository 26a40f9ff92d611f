import { isAscii, isUtf8 } from 'node:buffer';
import { decoderFor, isKnownEncoding, isUtf8Label, sniffUnicode } from '../paths/encodings.js';
import { ConfigError, type Problem } from '../problem.js';

export function decodeAll(bytes: Buffer, encoding: string): string {
  if (isUtf8Label(encoding)) return bytes.toString();
  const decoder = decoderFor(encoding);
  return decoder.write(bytes) + (decoder.end() ?? '');
}

/** Spaces in place of some text, so that what follows keeps its line. */
export function blank(text: string): string {
  return text.replace(/[^\n]/g, ' ');
}

/** The text of an XML file, with `\n` for line ends and its declaration blanked out. */
export function decodeXml(bytes: Buffer, file: string, notes: Problem[]): string {
  const sniffed = sniffUnicode(bytes);
  const declared = /^\s*<\?xml\s[^>]*?encoding\s*=\s*["']([^"']*)["']/.exec(bytes.toString('latin1', 0, 4096))?.[1];
  // An editor that changes the encoding leaves the declaration as it was, so the bytes count first.
  const encoding =
    sniffed?.encoding ?? (declared === undefined || /^utf-?(16|32)/i.test(declared) ? 'UTF-8' : declared);
  if (!isKnownEncoding(encoding)) {
    const remedy = 'Save the file as UTF-8 and declare encoding="UTF-8".';
    throw new ConfigError([{ file, line: 1, message: `the declared encoding "${encoding}" is not known`, remedy }]);
  }
  const text = decodeAll(bytes.subarray(sniffed?.markLength), encoding).replace(/\r\n?/g, '\n');
  const looksLikeUtf8 = !sniffed && isUtf8(bytes);
  const mislabelled = looksLikeUtf8 && !isUtf8Label(encoding) && !isAscii(bytes);
  const relabel = 'If it was saved as UTF-8, declare encoding="UTF-8" in its first line.';

  const intact = isUtf8Label(encoding) && isUtf8(bytes);
  const damagedLine = intact ? 0 : firstLineWith(/\ufffd/, text);
  if (damagedLine > 0) {
    const remedy = mislabelled
      ? relabel
      : 'Save the file as UTF-8, or declare its encoding in the first line: <?xml version="1.0" encoding="EUC-KR"?>.';
    throw new ConfigError([{ file, line: damagedLine, message: `the line is not valid ${encoding}`, remedy }]);
  }
  const doubtfulLine = mislabelled ? firstLineWith(/[^\0-\x7f]/, text) : 0;
  if (doubtfulLine > 0) {
    const message = `the file is read as ${encoding}, as it declares, but it looks like UTF-8`;
    notes.push({ file, line: doubtfulLine, message, remedy: relabel, kind: 'warning' });
  }
  return text.replace(/^\s*<\?xml\s[^>]*\?>/, blank);
}

/** Leaves out XML comments, and the `#` comments of Properties text and seed lists. 0 if there is no such line. */
function firstLineWith(sought: RegExp, text: string): number {
  const lines = text.replace(/<!--[^]*?(?:-->|$)/g, blank).split('\n');
  return lines.findIndex((line) => sought.test(line) && !/^\s*#(?!\{)[^<]*$/.test(line)) + 1;
}
