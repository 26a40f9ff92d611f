// Heritrix keeps much of a visit in the URI's data map. Here those keys are views of the visit.
import { META_ROBOTS, type PastFetch, type Visit } from '../../crawl/index.js';
import { display, isTrue, type Value } from '../java/values.js';
import { uriObject } from './uri-object.js';

interface View {
  /** Undefined if the map lacks the key. */
  read(visit: Visit): Value;
  /** Returns whether the change has an effect. The value is null if the key was removed. */
  write?(visit: Visit, value: Value): boolean;
}

const pastFetchMap = (past: PastFetch): Value =>
  new Map(
    Object.entries({
      status: past.status,
      'fetch-began-time': past.fetchBegan,
      'content-digest': past.digest,
      etag: past.etag,
      'last-modified': past.lastModified,
      'reference-length': past.referenceLength,
      'write-tag': past.writeTag,
    }).filter(([, value]) => value !== undefined),
  );

export const VISIT_VIEWS: Readonly<Record<string, View>> = {
  'force-retire': {
    read: ({ retireQueue }) => retireQueue || undefined,
    write(visit, value) {
      visit.retireQueue = isTrue(value);
      return true;
    },
  },
  'fetch-history': {
    read: ({ fetchHistory }) => fetchHistory?.map(pastFetchMap),
    write(visit, value) {
      if (value === null) visit.fetchHistory = undefined;
      return value === null;
    },
  },
  'http-response-headers': { read: ({ responseHeaders }) => responseHeaders && new Map(responseHeaders) },
  'fetch-began-time': { read: ({ fetchBegan }) => fetchBegan || undefined },
  'fetch-completed-time': { read: ({ fetchCompleted }) => fetchCompleted || undefined },
  'server-ip': { read: ({ serverAddress }) => serverAddress },
  'meta-robots': {
    read: (visit) => visit.get(META_ROBOTS),
    write(visit, value) {
      visit.set(META_ROBOTS, display(value ?? ''));
      return true;
    },
  },
  'html-base-href': { read: ({ base }) => base && uriObject(base) },
};

const UNSHARED_KEYS =
  `annotations content-digest-history credentials form-offsets ftp-control-conversation ftp-fetch-status
  heritable html-form-objects http-auth-challenges mirror-path nonfatal-errors precalc-precedence prerequisite-uri
  runtime-exception submit-data submit-enctype via-digest warc-stats`.split(/\s+/);

/** The keys in a script's text that Heritrix's beans share with scripts, and ours do not. */
export function unsharedKeysIn(source: string): string[] {
  if (!/\b(getData|getDataList|containsDataKey)\b|\.data\b/.test(source)) return [];
  return UNSHARED_KEYS.filter((key) => source.includes(`"${key}"`) || source.includes(`'${key}'`));
}
