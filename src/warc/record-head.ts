import { isoSeconds } from '../java/index.js';
import type { WarcRecord } from './warc-record.js';

const CONTROL = /[\0-\x08\n-\x1f\x7f-\x9f\u2028\u2029]/;
const FIELD_NAME = /^[!-9;-~]*$/;
const PRINTABLE = /^[!-~]*$/;
const CONTROLS = new RegExp(`${CONTROL.source}+`, 'g');

/** A record's headers in Heritrix's order, with the blank line after them. No value can break its line. */
export function recordHead(record: WarcRecord, blockLength: number): string {
  let head = `WARC/${record.version ?? '1.0'}\r\nWARC-Type: ${record.type}\r\n`;
  if (record.targetUri) head += `WARC-Target-URI: ${withoutSpaces(record.targetUri)}\r\n`;
  head += `WARC-Date: ${isoSeconds(record.date)}\r\n`;
  for (const [name, value] of record.headers)
    head += `${FIELD_NAME.test(name) ? name : name.replace(/[^!-9;-~]/g, '-')}: ${oneLine(value)}\r\n`;
  head += `WARC-Record-ID: <${record.id}>\r\n`;
  if (blockLength > 0) head += `Content-Type: ${oneLine(record.contentType)}\r\n`;
  return `${head}Content-Length: ${blockLength}\r\n\r\n`;
}

function oneLine(value: string): string {
  return CONTROL.test(value) ? value.replace(CONTROLS, ' ') : value;
}

function withoutSpaces(uri: string): string {
  return PRINTABLE.test(uri) ? uri : uri.replace(/[\0- \x7f-\x9f\u2028\u2029]/g, encodeURIComponent);
}
