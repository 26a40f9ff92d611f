export { isPublicSuffix } from './cookies/public-suffix.js';
export { FetchDns, type AddressSource } from './dns/fetch-dns.js';
export { lookupThrough } from './dns/socket-lookup.js';
export { describeContent } from './http/describe-content.js';
export { FetchHttp } from './http/fetch-http.js';
export { FetchHttp2 } from './http2/fetch-http2.js';
