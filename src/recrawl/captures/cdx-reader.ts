import { basename } from 'node:path';
import { CaptureError, type Capture } from './capture.js';

const HEADER = /^CDX(?:[\s|,;][A-Za-z])+\s*$/i;
const ENTRY = /^\S+\s+\d{14,17}\s+(?:\{|\S+\s+\S+\s+(?:\d{1,4}|-)\s+\S+)/;
const JSON_ENTRY = /^\S+\s+(\S+)\s+(\{.*)$/s;
const JSON_HEADER = /^[!@]\S+ /;
const NO_CAPTURE_TYPE = /^warc\/(?!revisit)|^application\/warc-fields/;

/** The layouts that tools write without a header, by their number of fields. */
const USUAL_LAYOUTS: Record<number, string | undefined> = {
  7: 'NbamskS',
  9: 'NbamskrVg',
  10: 'NbamskrMVg',
  11: 'NbamskrMSVg',
};
const REQUIRED = { a: 'URL', b: 'date', k: 'digest' };

export const isCdxLine = (line: string): boolean => HEADER.test(line) || ENTRY.test(line);

type Fields = Partial<Record<'url' | 'time' | 'mime' | 'status' | 'digest' | 'filename', string>>;

/** Reads the lines of a CDX or CDXJ file in order. Files that were joined may change their layout on the way. */
export class CdxReader {
  #layout: string | undefined;
  #separator: RegExp | string = /\s+/;

  constructor(private readonly path: string) {}

  /** A capture; or what kind of entry is of no use; or nothing, for a header. */
  read(line: string): Capture | string | undefined {
    if (HEADER.test(line)) return void this.#readHeader(line);
    if (JSON_HEADER.test(line)) return undefined;
    const json = JSON_ENTRY.exec(line);
    const {
      url,
      time = '',
      mime,
      status,
      digest,
      filename,
    } = json ? jsonFields(json[1]!, json[2]!) : this.#fields(line);
    if (!url) throw new CaptureError('the line has no URL');
    if (url.includes('\ufffd')) throw new CaptureError('the line is not valid UTF-8; save the file in that encoding');
    if (status && !/^(-?\d{1,4}|-)$/.test(status)) throw new CaptureError(`"${status.slice(0, 40)}" is no status code`);
    const capture = {
      url,
      time: timeOf(time),
      status: Number(status) || 200,
      isRevisit: mime === 'warc/revisit',
      digest: digest === '-' ? undefined : digest,
      file: basename(filename ?? this.path),
    };
    return NO_CAPTURE_TYPE.test(mime ?? '') ? 'index entries that are no captures' : capture;
  }

  #readHeader(line: string): void {
    this.#separator = /\s/.test(line[3]!) ? /\s+/ : line[3]!;
    // `c` is the digest in the oldest layouts.
    const letters = line.split(this.#separator).slice(1).join('');
    const layout = (this.#layout = letters.includes('k') ? letters : letters.replace('c', 'k'));
    for (const [letter, name] of Object.entries(REQUIRED)) {
      if (!layout.includes(letter)) throw new CaptureError(`the header names no ${name} field ("${letter}")`);
    }
  }

  #fields(line: string): Fields {
    const values = line.split(this.#separator);
    const layout = this.#layout ?? USUAL_LAYOUTS[values.length];
    if (layout?.length !== values.length) {
      const expected = layout
        ? `the header names ${layout.length}`
        : 'a file without a CDX header needs 7, 9, 10 or 11';
      throw new CaptureError(`the line has ${values.length} fields, but ${expected}`);
    }
    const at = (letter: string): string | undefined => values[layout.indexOf(letter)];
    return { url: at('a'), time: at('b'), mime: at('m'), status: at('s'), digest: at('k'), filename: at('g') };
  }
}

function jsonFields(time: string, json: string): Fields {
  try {
    const values = Object.entries(JSON.parse(json) as Record<string, unknown>);
    const texts = values.filter(([, value]) => typeof value === 'string' || typeof value === 'number');
    return { ...Object.fromEntries(texts.map(([name, value]) => [name, String(value)])), time };
  } catch {
    throw new CaptureError('the JSON of the line is not valid');
  }
}

function timeOf(text: string): number {
  const parts = /^(\d{4})(\d\d)(\d\d)(\d\d)(\d\d)(\d\d)(?:\d{3})?$/.exec(text);
  const iso = parts ? `${parts[1]}-${parts[2]}-${parts[3]}T${parts[4]}:${parts[5]}:${parts[6]}Z` : text;
  const time = /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?Z$/.test(iso) ? Date.parse(iso) : NaN;
  if (Number.isNaN(time)) throw new CaptureError(`"${text.slice(0, 40)}" is no time like 20240131235959`);
  return time;
}
