import { isUtf8 } from 'node:buffer';
import { closeSync, openSync, readSync } from 'node:fs';
import { ConfigError } from '../problem.js';
import { decoderFor, isUtf8Label, sniffUnicode } from './encodings.js';

const CHUNK_BYTES = 64 * 1024;
const LONGEST_LINE = 16 * 1024 * 1024;
const ENCODING_REMEDY =
  'Save the file as UTF-8, or name its encoding in the ConfigFile bean: <property name="encoding" value="EUC-KR"/>.';

/** Streams the lines of a text file. Bytes that its encoding does not have are an error, except in a comment. */
export function* readLines(file: string, label?: string): Generator<string> {
  const chunks = readChunks(file);
  let number = 0;
  const fail = (message: string, remedy: string) => new ConfigError([{ file, line: number, message, remedy }]);
  try {
    const head = chunks.next().value ?? Buffer.alloc(0);
    if (head[0] === 0x1f && head[1] === 0x8b) throw fail('the file is compressed with gzip', 'Unpack it.');
    const sniffed = sniffUnicode(head);
    const encoding = sniffed?.encoding ?? label ?? 'UTF-8';
    // UTF-8 is split as bytes and decoded by line, so that a fault has a line number.
    const decoder = isUtf8Label(encoding) ? undefined : decoderFor(encoding);
    const decode = (line: string): string => {
      number++;
      if (!/[^\x01-\x7f]/.test(line)) return line;
      if (line.includes('\0'))
        throw fail('the line holds a zero byte, so this is not plain text', 'Save the file as plain text in UTF-8.');
      const bytes = decoder ? undefined : Buffer.from(line, 'latin1');
      // Files that were joined together have a byte order mark at the start of each part.
      const text = (bytes?.toString() ?? line).replace(/^\ufeff/, '');
      const damaged = bytes ? !isUtf8(bytes) : text.includes('\ufffd');
      if (damaged && !/^[^\ufffd]*?(?:^|\s)#/.test(text))
        throw fail(`the line is not valid ${encoding}`, ENCODING_REMEDY);
      return text;
    };

    let pending = '';
    let afterReturn = false;
    for (let chunk: Buffer | void = head.subarray(sniffed?.markLength); chunk; chunk = chunks.next().value) {
      const text: string = decoder ? decoder.write(chunk) : chunk.toString('latin1');
      if (text === '') continue;
      const lines = (afterReturn && text[0] === '\n' ? text.slice(1) : text).split(/\r\n?|\n/);
      afterReturn = text.endsWith('\r');
      lines[0] = pending + lines[0]!;
      pending = lines.pop()!;
      for (const line of lines) yield decode(line);
      if (pending.length > LONGEST_LINE) {
        number++;
        throw fail('the line is longer than 16 MiB', 'Put each entry on a line of its own.');
      }
    }
    pending += decoder?.end() ?? '';
    if (pending !== '') yield decode(pending);
  } finally {
    chunks.return();
  }
}

/** Each chunk is valid until the next is asked for. */
function* readChunks(file: string): Generator<Buffer, void> {
  let descriptor: number | undefined;
  try {
    descriptor = openSync(file, 'r');
    const buffer = Buffer.allocUnsafe(CHUNK_BYTES);
    for (let length; (length = readSync(descriptor, buffer)) > 0;) yield buffer.subarray(0, length);
  } catch (error) {
    const problem = { file, line: 0, message: `cannot read the file: ${describeFileError(error)}` };
    throw Object.assign(new ConfigError([problem]), { cause: error });
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}

export function describeFileError(error: unknown): string {
  const { code, message } = error as NodeJS.ErrnoException;
  const causes: Record<string, string> = {
    ENOENT: 'it does not exist',
    EISDIR: 'it is a folder',
    EACCES: 'permission denied',
  };
  return causes[code ?? ''] ?? message;
}
