import { appendFile, mkdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Browser, BrowserContext, HTTPRequest } from 'puppeteer-core';
import type { WorkerContext } from '../crawl/index.js';
import { discardFrom, withBrowserFolder } from './browser-folder.js';
import { idOf, type BrowserKind } from './browser-kind.js';
import { launchOptionsOf } from './browser-options.js';

export const isFirefox = (path: string): boolean => /firefox[^/\\]*$/i.test(path);

/**
 * Firefox is driven through a port, and would outlive a crawler that was killed. So a shell waits for the end of its
 * input, which is a pipe from us, and then ends the browser's process group.
 */
const END_WITH_INPUT = 'exec 3<&0; (read -r _ <&3; kill -s KILL -- -$$) >/dev/null 2>&1 & exec "$0" "$@" 3<&-';

const BOM = Buffer.from('\ufeff');

/** Puppeteer's types leave it out. */
interface BidiBrowser extends Browser {
  connection: {
    closed: boolean;
    send(method: 'network.getData', question: object): Promise<{ result: { bytes: { type: string; value: string } } }>;
  };
}

export class Firefox implements BrowserKind {
  /** Not every Firefox in use can refuse downloads, so they go here and are removed. */
  #downloads = '';

  constructor(
    private readonly path: string,
    private readonly options: readonly string[],
    private readonly worker: Pick<WorkerContext, 'scratchPath'>,
  ) {}

  async launch(proxyPort: number): Promise<Browser> {
    const { defaultArgs, launch } = await import('puppeteer-core');
    const folder = this.worker.scratchPath();
    await mkdir((this.#downloads = join(folder, 'downloads')), { recursive: true });
    const { givenProfile, ...shared } = { ...launchOptionsOf(this.options), browser: 'firefox' as const };
    return withBrowserFolder(folder, givenProfile, async (userDataDir) => {
      await keepUserPreferences(userDataDir);
      return launch({
        ...shared,
        executablePath: '/bin/sh',
        ignoreDefaultArgs: true,
        args: ['-c', END_WITH_INPUT, this.path, ...defaultArgs({ ...shared, userDataDir })],
        extraPrefsFirefox: preferences(proxyPort, this.#downloads),
      });
    });
  }

  /** Puppeteer takes Firefox for connected until the last of its processes has gone. */
  isConnected(browser: Browser): boolean {
    return browser.connected && !(browser as BidiBrowser).connection.closed;
  }

  async newContext(browser: Browser): Promise<BrowserContext> {
    await discardFrom(this.#downloads);
    return browser.createBrowserContext();
  }

  async prepare(): Promise<void> {}

  async bodyOf(request: HTTPRequest): Promise<Buffer> {
    const { connection } = request.frame()!.page().browser() as BidiBrowser;
    const { bytes } = (await connection.send('network.getData', { dataType: 'request', request: idOf(request) }))
      .result;
    const body = Buffer.from(bytes.value, bytes.type === 'base64' ? 'base64' : 'utf8');
    // Firefox drops a byte order mark from what it gives as text.
    const lost = Number(request.headers()['content-length']) - body.length;
    return bytes.type === 'string' && lost === BOM.length ? Buffer.concat([BOM, body]) : body;
  }
}

/** Puppeteer replaces user.js. */
async function keepUserPreferences(profile: string): Promise<void> {
  const own = await readFile(join(profile, 'user.js'), 'utf8').catch(() => undefined);
  if (own !== undefined) await appendFile(join(profile, 'prefs.js'), `\n${own}`);
}

const preferences = (proxyPort: number, downloads: string): Record<string, unknown> => ({
  'network.proxy.type': 1,
  'network.proxy.http': '127.0.0.1',
  'network.proxy.http_port': proxyPort,
  'network.proxy.ssl': '127.0.0.1',
  'network.proxy.ssl_port': proxyPort,
  'network.proxy.socks': '',
  'network.proxy.no_proxies_on': '',
  'network.proxy.allow_hijacking_localhost': true,
  'network.proxy.failover_direct': false,
  'media.peerconnection.enabled': false,
  'dom.serviceWorkers.enabled': false,
  // It would open another page than the one that was fetched.
  'network.stricttransportsecurity.preloadlist': false,
  'dom.security.https_first': false,
  'dom.security.https_only_mode': false,
  // The dialog would hold up the page.
  'print.enabled': false,
  'browser.download.folderList': 2,
  'browser.download.dir': downloads,
});
