import type { CrawlUri } from '../crawl/index.js';

const MAX_BACK_OFFS = 5;
const FIRST_WAIT_MS = 5000;
const SHORTEST_WAIT_MS = 1000;
const LONGEST_WAIT_MS = 3_600_000;

/** How long the server wants to be left alone before the URI is tried again, or 0. */
export function backOffMs(uri: CrawlUri, now: number): number {
  const { status, visit } = uri;
  const earlier = Number(uri.data?.backOffs ?? 0);
  if ((status !== 429 && status !== 503) || earlier >= MAX_BACK_OFFS) return 0;
  const header = visit.responseHeaders?.get('retry-after')?.trim() ?? '';
  // A date is read by the server's own clock.
  const serverNow = Date.parse(visit.responseHeaders?.get('date') ?? '') || now;
  const asked = /^\d+$/.test(header)
    ? Number(header) * 1000
    : /GMT$/.test(header)
      ? Date.parse(header) - serverNow
      : NaN;
  if (Number.isNaN(asked) && status === 503) return 0;
  uri.keep('backOffs', earlier + 1);
  return Math.min(
    Math.max(Number.isNaN(asked) ? FIRST_WAIT_MS * 2 ** earlier : asked, SHORTEST_WAIT_MS),
    LONGEST_WAIT_MS,
  );
}
