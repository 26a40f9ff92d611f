const STATUS_LINE = /(?<=^|\n)[ \t\r]*HTTP\/\S+ +(\d{3})/g;
const BLANK_LINE = /\n\r?\n/g;

export interface StoredHead {
  status?: number;
  /** By lower-case name. */
  headers: Map<string, string>;
  /** Where the crawlers take the body to start: at the first empty line, even that of an interim reply. */
  length: number;
}

/** Reads the start of an HTTP reply. Unlike a fetcher it refuses nothing, since any program may have archived it. */
export function readStoredHead(text: string): StoredHead {
  const head: StoredHead = { headers: new Map(), length: 0 };
  for (let at = 0; (head.status ?? 0) < 200; at = BLANK_LINE.lastIndex) {
    STATUS_LINE.lastIndex = at;
    const status = STATUS_LINE.exec(text)?.[1];
    if (status === undefined) break;
    const start = (BLANK_LINE.lastIndex = STATUS_LINE.lastIndex);
    const end = BLANK_LINE.exec(text)?.index;
    head.status = Number(status);
    head.headers = headersIn(text.slice(start, end));
    if (end === undefined) break;
    head.length ||= BLANK_LINE.lastIndex;
  }
  return head;
}

function headersIn(text: string): Map<string, string> {
  const headers = new Map<string, string>();
  const lines = text.replace(/\r?\n[ \t]+/g, ' ').split('\n');
  for (const line of lines.slice(1)) {
    const colon = line.indexOf(':');
    const value = line.slice(colon + 1).trim();
    if (colon > 0 && !/[\0\r]/.test(value)) headers.set(line.slice(0, colon).trim().toLowerCase(), value);
  }
  return headers;
}
