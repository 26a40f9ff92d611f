import { decodeLoosely, Uri } from '../../uri/index.js';
import { facade, textOf, type FacadeClass, type Value } from '../java/values.js';

/** From a `UURI` or its text. */
export const uriOf = (value: Value, base?: Uri): Uri =>
  uriObject.is(value) ? value.self : base ? Uri.resolve(base, textOf(value)) : Uri.parse(textOf(value));

const decoded = (text: string | undefined): string | undefined => text && decodeLoosely(text);
const nameIn = (path: string): string => path.slice(path.lastIndexOf('/') + 1);

export const uriObject: FacadeClass<Uri> = facade(
  'org.archive.net.UURI',
  {
    'toString toCustomString getEscapedURI hashKey': ({ href }) => href,
    getURI: ({ href }) => decoded(href),
    length: ({ href }) => href.length,
    getScheme: ({ scheme }) => scheme,
    getAuthority: ({ authority }) => decoded(authority),
    getAuthorityMinusUserinfo: ({ authorityMinusUserinfo }) => authorityMinusUserinfo,
    getUserinfo: ({ userinfo }) => decoded(userinfo),
    getHost: ({ host }) => host,
    getReferencedHost: ({ referencedHost }) => referencedHost,
    getHostBasename: ({ hostBasename }) => hostBasename,
    getPort: ({ port }) => port,
    getPath: ({ decodedPath }) => decodedPath,
    getEscapedPath: ({ path }) => path,
    getName: ({ path }) => decoded(nameIn(path)),
    getEscapedName: ({ path }) => nameIn(path),
    hasQuery: ({ query }) => query !== undefined,
    getQuery: ({ query }) => decoded(query),
    getEscapedQuery: ({ query }) => query,
    getPathQuery: ({ decodedPathQuery }) => decodedPathQuery,
    getEscapedPathQuery: ({ pathQuery }) => pathQuery,
    getSurtForm: ({ surt }) => surt,
    resolve: (self, reference) => uriObject(uriOf(reference, self)),
  },
  ['CharSequence'],
);
