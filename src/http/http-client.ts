import type { Call, Outcome } from './call.js';
import { ConnectionPool } from './connection-pool.js';
import { Connection } from './connection.js';
import { type Dialed, Dialer } from './dialer.js';
import { Exchange } from './exchange.js';
import { HttpError, TLS_FAILED } from './http-error.js';
import { type Route, routeKey } from './route.js';
import type { TlsClient } from './tls-client.js';

/** Heritrix repeats a request this often at once, before the frontier's own retries begin. */
const IMMEDIATE_RETRIES = 3;

/**
 * An HTTP/1 client for archiving: it sends the bytes that it is given and hands back the bytes that arrive.
 * It decodes nothing and follows nothing, and it accepts the broken replies that stricter clients refuse.
 */
export class HttpClient {
  readonly #pool = new ConnectionPool();
  readonly #ended: (() => void)[] = [];
  #tls: TlsClient | undefined = undefined;

  /** A failure of the network or the server is an outcome. The promise is rejected only if the receiver throws. */
  async send(call: Call): Promise<Outcome> {
    if (call.route.trust !== undefined && this.#tls === undefined) await this.#loadTls();
    const key = call.reusesConnection ? routeKey(call.route) : '';
    // An idle connection may prove dead, and a request that cannot be repeated must not depend on one.
    const idle = call.reusesConnection && call.isRepeatable ? this.#pool.take(key) : undefined;
    let outcome = await this.#attempt(call, key, idle);
    if (idle !== undefined && outcome.head === undefined) outcome = await this.#attempt(call, key, undefined);
    for (let retries = 0; retries < IMMEDIATE_RETRIES && isWorthRepeating(call, outcome); retries++) {
      outcome = await this.#attempt(call, key, undefined);
    }
    return outcome;
  }

  /** Opens a connection for the caller's own use. `adopt` gets the result before anything is read from it. */
  async dial<T>(route: Route, timeoutMs: number, adopt: (dialed: Dialed) => T): Promise<T> {
    if (route.trust !== undefined) await this.#loadTls();
    return new Promise((resolve) => {
      new Dialer(route, timeoutMs, route.trust && this.#tls, true, (dialed) => resolve(adopt(dialed))).start();
    });
  }

  /** For a connection from `dial` that gave no reply. */
  stopResuming(route: Route): void {
    if (route.trust !== undefined) this.#tls?.stopResuming(route);
  }

  /** Closes the idle connections. */
  close(): void {
    this.#pool.close();
  }

  async #loadTls(): Promise<void> {
    const { TlsClient } = await import('./tls-client.js');
    this.#tls ??= new TlsClient();
  }

  /** Replies that end in one turn go on together. Each later step then finds its code in the processor's caches. */
  #withOthers(goOn: () => void): void {
    if (this.#ended.push(goOn) > 1) return;
    setImmediate(() => {
      for (const each of this.#ended.splice(0)) each();
    });
  }

  /** A server may turn a session down after our side of the handshake is over. */
  #blameSession(route: Route, outcome: Outcome): void {
    this.stopResuming(route);
    if (outcome.error?.name === TLS_FAILED) outcome.error = new HttpError(TLS_FAILED, outcome.error.message, true);
  }

  #attempt(call: Call, key: string, idle: Connection | undefined): Promise<Outcome> {
    return new Promise((resolve, crashed) => {
      const finished = (outcome: Outcome, connection: Connection, isReusable: boolean): void => {
        if (idle === undefined && connection.offersSession && outcome.head === undefined)
          this.#blameSession(call.route, outcome);
        if (isReusable) this.#pool.put(key, connection);
        this.#withOthers(() => {
          if (!isReusable) connection.close();
          resolve(outcome);
        });
      };
      if (idle !== undefined) return new Exchange(call, idle, { finished, crashed }, true).start();
      new Dialer(call.route, call.limits.idleMs, call.route.trust && this.#tls, false, (result) => {
        if (result instanceof Connection) new Exchange(call, result, { finished, crashed }).start();
        else if (result instanceof HttpError) resolve({ ending: 'failed', error: result });
        else resolve({ ending: 'tunnelRefused', head: result });
      }).start();
    });
  }
}

function isWorthRepeating(call: Call, { head, error }: Outcome): boolean {
  return call.isRepeatable && head === undefined && error?.isTransient === true;
}
