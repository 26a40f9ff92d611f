import { once } from 'node:events';
import { createServer, type IncomingHttpHeaders, type OutgoingHttpHeaders, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterTest } from './fixtures.js';

export interface SeenRequest {
  /** Without the port. */
  host: string;
  path: string;
  method: string;
  headers: IncomingHttpHeaders;
  arrivedAt: number;
  /** Taken just before the reply is sent, so a pause that is measured from here is never too short. */
  answeredAt?: number;
}

/** A string is an HTML page, undefined is a 404, and a function answers by itself, or never. */
export type Reply =
  | string
  | undefined
  | { status?: number; headers?: OutgoingHttpHeaders; body?: string | Uint8Array; delayMs?: number }
  | ((response: ServerResponse) => void);

export interface Site {
  port: number;
  requests: SeenRequest[];
  /** The server answers for every host name, and each name is a queue of its own. */
  url(path?: string, host?: string): string;
  /** The paths that were asked for, in order, without robots.txt and favicon.ico. */
  paths(host?: string): string[];
}

export const links = (...targets: string[]): string => targets.map((target) => `<a href="${target}">link</a>`).join('');

export const typed = (type, body, headers = {}) => ({ headers: { 'Content-Type': type, ...headers }, body });

/** Serves on 127.0.0.1 until the test ends: replies by path, or from a function. */
export async function startSite(
  pages: Record<string, Reply> | ((request: SeenRequest) => Reply | Promise<Reply>),
): Promise<Site> {
  const requests: SeenRequest[] = [];
  const server = createServer(async ({ url: path = '', method = '', headers }, response) => {
    const host = (headers.host ?? '').replace(/:\d+$/, '');
    const request: SeenRequest = { host, path, method, headers, arrivedAt: Date.now() };
    requests.push(request);
    const given = (typeof pages === 'function' ? await pages(request) : pages[path]) ?? { status: 404 };
    if (typeof given === 'function') return given(response);
    const reply: Exclude<typeof given, string> = typeof given === 'string' ? { body: given } : given;
    if (reply.delayMs) await sleep(reply.delayMs);
    const body = Buffer.from(reply.body ?? '');
    request.answeredAt = Date.now();
    response.writeHead(reply.status ?? 200, {
      'Content-Type': 'text/html',
      'Content-Length': body.length,
      ...reply.headers,
    });
    response.end(body);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  afterTest(() => server.close().closeAllConnections());
  const { port } = server.address() as AddressInfo;
  return {
    port,
    requests,
    url: (path = '/', host = 'site.test') => `http://${host}:${port}${path}`,
    paths: (host) =>
      requests
        .filter((request) => host === undefined || request.host === host)
        .map(({ path }) => path)
        .filter((path) => path !== '/robots.txt' && path !== '/favicon.ico'),
  };
}
