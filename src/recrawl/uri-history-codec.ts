import type { PastFetch } from '../crawl/index.js';
import type { HistoryCodec } from './history-table.js';
import type { UriHistory } from './uri-history.js';

const FIELDS = [
  'status',
  'fetchBegan',
  'digest',
  'referenceLength',
  'writeTag',
  'etag',
  'lastModified',
  'framing',
  'recordType',
] as const;
/** In place of a value that the fetch listed before has too. */
const SAME = true;

type Row = (string | number | typeof SAME | null)[];

/** JSON without field names. Most of an older fetch repeats the newer one, and is not spelt out again. */
export const uriHistoryCodec: HistoryCodec<UriHistory> = {
  withoutUndone(history, isUndone) {
    const fetches = history.fetches.filter(({ fetchBegan }) => !isUndone(fetchBegan));
    // The headers and annotations are those of the latest fetch.
    if (fetches[0] === history.fetches[0]) return { ...history, fetches };
    return fetches.length > 0 ? { fetches, headers: {}, annotations: [] } : undefined;
  },
  encode({ fetches, headers, annotations }) {
    const rows = fetches.map((fetch, at): Row => {
      const newer = at > 0 ? fetches[at - 1] : undefined;
      const row = FIELDS.map((field) => {
        const value = fetch[field];
        return value === undefined ? null : value === newer?.[field] ? SAME : value;
      });
      while (row.at(-1) === null) row.pop();
      return row;
    });
    const repeated = validatorsOf(fetches[0]);
    const others = Object.entries(headers).filter(([name, value]) => repeated[name] !== value);
    return JSON.stringify([rows, annotations, ...others]);
  },

  decode(text) {
    const [rows, annotations, ...others] = JSON.parse(text) as [Row[], string[], ...[string, string][]];
    const fetches: PastFetch[] = [];
    for (const row of rows) {
      const fetch: Partial<Record<keyof PastFetch, unknown>> = {};
      row.forEach((value, at) => {
        const field = FIELDS[at]!;
        if (value !== null) fetch[field] = value === SAME ? fetches.at(-1)?.[field] : value;
      });
      fetches.push(fetch as PastFetch);
    }
    return { fetches, headers: { ...validatorsOf(fetches[0]), ...Object.fromEntries(others) }, annotations };
  },
};

function validatorsOf(fetch: PastFetch | undefined): Record<string, string> {
  return {
    ...(fetch?.etag !== undefined && { etag: fetch.etag }),
    ...(fetch?.lastModified !== undefined && { 'last-modified': fetch.lastModified }),
  };
}
