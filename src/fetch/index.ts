export { FetchDns, type AddressSource } from './dns/fetch-dns.js';
export { describeContent } from './http/describe-content.js';
export { FetchHttp } from './http/fetch-http.js';
