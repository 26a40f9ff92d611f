import type { Browser, BrowserContext, HTTPRequest, Page } from 'puppeteer-core';
import { idOf, launchOptionsOf, type BrowserKind } from './browser-kind.js';

export class Chromium implements BrowserKind {
  constructor(
    private readonly path: string,
    private readonly options: readonly string[],
  ) {}

  async launch(proxyPort: number): Promise<Browser> {
    const { launch } = await import('puppeteer-core');
    const shared = launchOptionsOf(this.options);
    const args = [
      `--proxy-server=127.0.0.1:${proxyPort}`,
      '--proxy-bypass-list=<-loopback>',
      '--force-webrtc-ip-handling-policy=disable_non_proxied_udp',
      ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
      ...shared.args,
    ];
    // With a pipe, Chromium ends when we do, even after kill -9.
    return launch({ ...shared, executablePath: this.path, pipe: true, args });
  }

  newContext(browser: Browser): Promise<BrowserContext> {
    return browser.createBrowserContext({ downloadBehavior: { policy: 'deny' } });
  }

  prepare(tab: Page): Promise<void> {
    return tab.setBypassServiceWorker(true);
  }

  async bodyOf(request: HTTPRequest): Promise<Buffer> {
    // Only the worker that made a request knows its body.
    const senders = [request, ...(request.frame()?.page().workers() ?? [])];
    const answers = senders.map(({ client }) =>
      client.send('Network.getRequestPostData', { requestId: idOf(request) }),
    );
    const body = await Promise.any(answers).catch(() => answers[0]!);
    return Buffer.from(body.postData, body.base64Encoded ? 'base64' : 'utf8');
  }
}
