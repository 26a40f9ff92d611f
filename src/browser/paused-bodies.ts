import type { Browser, CDPSession, HTTPRequest } from 'puppeteer-core';
import { idOf } from './browser-kind.js';

const ANSWER_MS = 5000;

/**
 * The bodies that Chromium sends along when it pauses a request. Asking for one later fails for a form, a worker or a
 * page that has left, and hangs for a synchronous request.
 */
export class PausedBodies {
  /** By request, for each tab, frame or worker. */
  readonly #bodies = new Map<CDPSession, Map<string, Buffer>>();

  async watch(browser: Browser): Promise<void> {
    const connection = (await browser.target().createCDPSession()).connection()!;
    this.#bodies.clear();
    connection.on('sessionattached', (session) => this.#listenTo(session));
    connection.on('sessiondetached', (session) => this.#bodies.delete(session));
  }

  async take(request: HTTPRequest): Promise<Buffer> {
    const requestId = idOf(request);
    for (const bodies of this.#bodies.values()) {
      const body = bodies.get(requestId);
      if (bodies.delete(requestId)) return body!;
    }
    // Chromium may leave out a body, or parts of it.
    const body = await request.client.send('Network.getRequestPostData', { requestId }, { timeout: ANSWER_MS });
    return Buffer.from(body.postData, body.base64Encoded ? 'base64' : 'utf8');
  }

  #listenTo(session: CDPSession): void {
    const bodies = new Map<string, Buffer>();
    this.#bodies.set(session, bodies);
    session.on('Fetch.requestPaused', ({ requestId, networkId = requestId, request }) => {
      const parts = request.hasPostData ? request.postDataEntries : [];
      if (request.method !== 'GET' && parts?.every(({ bytes }) => bytes !== undefined))
        bodies.set(networkId, Buffer.concat(parts.map(({ bytes }) => Buffer.from(bytes!, 'base64'))));
    });
  }
}
