import { GIVEN_REQUEST, LinkContext, requestHeadersOf, type CrawlUri } from '../../crawl/index.js';
import { RequestHead, type Route } from '../../http/index.js';
import type { Handshake } from '../credentials/handshake.js';
import type { ServerLogin } from '../credentials/server-login.js';
import type { FetchHttpSettings } from './fetch-http-settings.js';
import { absoluteTarget, hostHeaderOf, originTarget } from './request-target.js';

/** The links that Rails follows by script. */
const REMOTE_LINK = "a[data-remote='true']/@href";

export const methodOf = ({ visit }: CrawlUri, login: ServerLogin): string =>
  visit.get(GIVEN_REQUEST)?.method ?? (login.body === undefined ? 'GET' : 'POST');

/** The reply to HEAD states a length that never comes, so only the server's closing ends it. */
export const closesConnection = (settings: FetchHttpSettings, uri: CrawlUri): boolean =>
  (settings.sendConnectionClose.for(uri) && !uri.visit.improved.modernConnections) || uri.visit.httpMethod === 'HEAD';

/** The request for a URI, with Heritrix's headers in Heritrix's order. */
export function composeRequest(
  settings: FetchHttpSettings,
  uri: CrawlUri,
  route: Route,
  login: ServerLogin,
  proxyLogin: Handshake | undefined,
): Buffer {
  const isForProxy = route.proxy !== undefined && route.trust === undefined;
  const method = methodOf(uri, login);
  const target = isForProxy ? absoluteTarget(uri.uri) : originTarget(uri.uri);
  const closes = closesConnection(settings, uri);
  const metadata = settings.userAgentProvider.for(uri) ?? settings.jobMetadata.value;
  const from = metadata.operatorFrom.for(uri);
  const maxLength = settings.maxLengthBytes.for(uri);
  const configured = settings.acceptHeaders.for(uri);
  const given = uri.visit.get(GIVEN_REQUEST);
  const isHttp11 = settings.useHTTP11.for(uri) || uri.visit.improved.modernConnections;
  const head = new RequestHead(method, target, isHttp11, given !== undefined);
  const addUnlessConfigured = (name: string, value: string | undefined): void => {
    if (value === undefined) return;
    const lowerCase = name.toLowerCase();
    if (!configured.some((own) => own.lowerCaseName === lowerCase && own.value !== undefined)) head.add(name, value);
  };

  if (route.proxy !== undefined) head.add('Proxy-Connection', 'close');
  if (settings.acceptCompression.for(uri)) head.add('Accept-Encoding', 'gzip,deflate');
  if (from.trim() !== '') head.add('From', from);
  if (maxLength > 0 && settings.sendRange.for(uri)) head.add('Range', `bytes=0-${maxLength - 1}`);
  if (closes) head.add('Connection', 'Close');
  if (settings.sendReferer.for(uri) && mayNameReferer(uri)) head.add('Referer', uri.via!.href);
  addConditions(head, settings, uri);
  for (const { name, value } of configured) if (value !== undefined) head.add(name, value);
  if (uri.viaContext === REMOTE_LINK) head.add('X-Requested-With', 'XMLHttpRequest');

  const body = given?.body ?? login.body?.text;
  if (body !== undefined) head.add('Content-Length', String(body.length));
  if (body) addUnlessConfigured('Content-Type', login.body?.contentType);
  addUnlessConfigured('Host', hostHeaderOf(uri.uri));
  if (!closes && !isForProxy) addUnlessConfigured('Connection', 'Keep-Alive');
  addUnlessConfigured('User-Agent', metadata.userAgentFor(uri));
  const cookies = settings.ignoreCookies.for(uri)
    ? undefined
    : (given?.cookies ?? settings.cookieStore.value?.header.for(uri));
  if (cookies !== undefined) head.add('Cookie', cookies);
  for (const [name, value] of given?.headers ?? requestHeadersOf(uri)) head.set(name, value);
  addUnlessConfigured('Authorization', login.handshake?.header(method, target));
  if (isForProxy) addUnlessConfigured('Proxy-Authorization', proxyLogin?.header(method, target));
  return head.toBytes(body);
}

/** The request that asks a proxy for a tunnel. */
export function composeConnect(
  settings: FetchHttpSettings,
  uri: CrawlUri,
  route: Route,
  proxyLogin: Handshake | undefined,
): Buffer {
  const target = `${route.host}:${route.port}`;
  const head = new RequestHead('CONNECT', target, settings.useHTTP11.for(uri));
  if (settings.useHTTP11.for(uri)) head.add('Host', hostHeaderOf(uri.uri));
  head.add('User-Agent', (settings.userAgentProvider.for(uri) ?? settings.jobMetadata.value).userAgentFor(uri));
  const authorization = proxyLogin?.header('CONNECT', target);
  if (authorization !== undefined) head.add('Proxy-Authorization', authorization);
  return head.toBytes();
}

function mayNameReferer({ uri, via, viaContext }: CrawlUri): boolean {
  if (via === undefined || viaContext === LinkContext.Prerequisite) return false;
  return !(via.scheme === 'https' && uri.scheme === 'http');
}

function addConditions(head: RequestHead, settings: FetchHttpSettings, uri: CrawlUri): void {
  const last = uri.visit.fetchHistory?.[0];
  if (last === undefined || last.status <= 0 || uri.isPrerequisite || uri.data?.needsContent) return;
  const { lastModified, etag } = last;
  if (lastModified !== undefined && settings.sendIfModifiedSince.for(uri)) head.add('If-Modified-Since', lastModified);
  if (etag !== undefined && settings.sendIfNoneMatch.for(uri)) head.add('If-None-Match', etag);
}
