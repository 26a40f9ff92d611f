/** A value that is stored with a queued URI. */
export type Datum =
  | string
  | number
  | boolean
  | null
  | { list: Datum[] }
  | { set: Datum[] }
  | { map: [Datum, Datum][] }
  // The digits, if the double is not exact.
  | { real: number; whole?: string; decimal?: string }
  | { uri: string };

/** Treat it as immutable: links share their source's. */
export type UriData = Readonly<Record<string, Datum | undefined>>;

const OWN_KEYS = [
  'alwaysInScope',
  'backOffs',
  'challenges',
  'clusterOffset',
  'credential',
  'inheritrix.userAgent',
  'needsContent',
  'requestHeaders',
  'robotsOf',
  'robotsRedirects',
  'sameAs',
  'submission',
  'videoPage',
] as const;
const OWN_KEY_SET: ReadonlySet<string> = new Set(OWN_KEYS);

/** What the crawler notes on a URI for itself. Scripts neither see nor change it. */
export type OwnKey = (typeof OWN_KEYS)[number] | `task.${string}`;

export const isOwnKey = (key: string): boolean => OWN_KEY_SET.has(key) || key.startsWith('task.');

/** As other programs expect it in JSON. */
export function plainDatum(datum: Datum | undefined): unknown {
  if (typeof datum !== 'object' || datum === null) return datum;
  if ('map' in datum) return Object.fromEntries(datum.map.map(([key, item]) => [textOfDatum(key), plainDatum(item)]));
  if ('real' in datum) return datum.real;
  return 'uri' in datum ? datum.uri : ('list' in datum ? datum.list : datum.set).map(plainDatum);
}

export function textOfDatum(datum: Datum | undefined): string | undefined {
  if (datum === undefined || datum === null) return undefined;
  const plain = plainDatum(datum) as object | string | number | boolean;
  return typeof plain === 'object' ? JSON.stringify(plain) : String(plain);
}
