import type { Codec } from '../store/index.js';
import type { Uri } from '../uri/index.js';
import { Tally } from './tally.js';

/** What is known of a host name. An absent field has never been set. */
export interface HostState {
  /** Absent after a failed lookup too. */
  address?: string;
  lookedUpAt?: number;
  /** In seconds; -1 never expires. */
  ttl?: number;
  /** For the bandwidth limit. */
  earliestNextFetch?: number;
}

/** What is known of one host and port. */
export interface ServerState {
  robotsFetchedAt?: number;
  robotsValid?: boolean;
  /** False where robots.txt was missing, so that nobody need ask for its text. */
  hasRobotsText?: boolean;
  /** The keys of the credentials that this server has accepted. */
  credentials?: string[];
  /** Its last authentication challenges, by lower-case scheme. */
  authChallenges?: Record<string, string>;
}

export interface TalliedRecord<S> {
  state: S;
  tally: Tally;
}

export const talliedCodec = <S extends object>(): Codec<TalliedRecord<S>> => ({
  encode({ state, tally }) {
    return tally.toNumbers().join() + (Object.keys(state).length === 0 ? '' : JSON.stringify(state));
  },
  decode(text) {
    const brace = text.indexOf('{');
    const numbers = (brace < 0 ? text : text.slice(0, brace)).split(',').map(Number);
    return { state: (brace < 0 ? {} : JSON.parse(text.slice(brace))) as S, tally: Tally.fromNumbers(numbers) };
  },
});

/** All lookups count under one made-up host for each scheme. */
export function hostKeyOf(uri: Uri): string | undefined {
  return uri.scheme === 'dns' || uri.scheme === 'whois' ? `${uri.scheme}:` : uri.referencedHost || undefined;
}

/** `host`, `host:port`, and always with a port for HTTPS. A `dns:` URI shares the key of the plain HTTP server. */
export function serverKeyOf(uri: Uri): string | undefined {
  if (uri.host === undefined) {
    const path = uri.href.slice(uri.scheme.length + 1);
    return /^[-\w.:]+$/.test(path) ? path : undefined;
  }
  if (uri.port >= 0) return `${uri.host}:${uri.port}`;
  return uri.scheme === 'https' ? `${uri.host}:443` : uri.host;
}
