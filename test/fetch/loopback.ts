// Servers on loopback, and a FetchHTTP that is wired by hand.
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import net from 'node:net';
import tls from 'node:tls';
import { configure } from '../../src/container/index.js';
import { CrawlMetadata, ServerCache } from '../../src/crawl/index.js';
import { FetchHttp } from '../../src/fetch/http/fetch-http.js';
import { applyEffects, crawlUri, mainContext, workerContext } from '../support/contexts.js';

export const fixturePath = (name) => `${import.meta.dirname}/fixtures/${name}`;
export const fixture = (name) => readFileSync(fixturePath(name), 'utf8');
export const certificate = (name) => ({ cert: fixture(`${name}.pem`), key: fixture('test-only-key.pem') });

export const reply = (body = 'hello', headers = [], status = 200) =>
  [`HTTP/1.1 ${status} OK`, ...headers, `Content-Length: ${body.length}`, '', body].join('\r\n');

const cleanUps = [];
export function closeServers() {
  for (const cleanUp of cleanUps.splice(0)) cleanUp();
}

export async function listen(onSocket, secure = undefined) {
  const sockets = [];
  const accept = (socket) => {
    sockets.push(socket.on('error', () => {}));
    onSocket(socket);
  };
  const server = secure ? tls.createServer(secure, accept) : net.createServer(accept);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  cleanUps.push(() => {
    server.close();
    for (const socket of sockets) socket.destroy();
  });
  return { port: server.address().port, sockets };
}

/** Joins the socket to a port on loopback. A proxy's greeting goes first. */
export function relay(socket, port, greeting = undefined) {
  const onward = net.connect(port, '127.0.0.1', () => greeting && socket.write(greeting));
  cleanUps.push(() => onward.destroy());
  socket.pipe(onward.on('error', () => {})).pipe(socket);
}

/** `answer` is the whole reply in Latin-1, or a function that returns it or drives the socket itself. */
export async function serve(answer = reply(), secure = undefined) {
  const requests = [];
  const server = await listen((socket) => {
    socket.on('data', (bytes) => {
      requests.push(bytes.toString('latin1'));
      const text = typeof answer === 'function' ? answer(requests.at(-1), socket) : answer;
      if (typeof text === 'string') socket.end(text, 'latin1');
    });
  }, secure);
  return { ...server, requests, url: `${secure ? 'https' : 'http'}://site.test:${server.port}/` };
}

export const headerOf = (request, name) => new RegExp(`^${name}: (.*)`, 'm').exec(request)?.[1];

/** Returns a function that fetches a URL or a crawl URI, whose host is at 127.0.0.1. */
export function fetcher(settings = {}, workerOverrides = {}) {
  const [main, worker, serverCache] = [mainContext(), workerContext(workerOverrides), new ServerCache()];
  const jobMetadata = configure(new CrawlMetadata(), { userAgentTemplate: 'agent' });
  const bean = configure(new FetchHttp(), { serverCache, jobMetadata, ...settings });
  for (const started of [serverCache, settings.cookieStore, bean]) started?.startOnMain(main);
  bean.startOnWorker(worker);
  cleanUps.push(() => bean.stopOnWorker());
  async function fetch(target, host = { address: '127.0.0.1', lookedUpAt: 1 }) {
    const uri = typeof target === 'string' ? crawlUri(target) : target;
    serverCache.snapshot(uri);
    uri.visit.host = host;
    await bean.process(uri);
    applyEffects(uri);
    return uri;
  }
  return Object.assign(fetch, { main, worker, serverCache });
}

export const recorded = (uri) => uri.visit.recording.response.read().toString('latin1');
export const failureName = (uri) => uri.visit.nonFatalFailures?.[0].name;
