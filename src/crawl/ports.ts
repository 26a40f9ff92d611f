// Every bean is built on the main thread and again on each worker. These ports are the only ways between the copies.
// Declare one as a public field of a bean, where the engine finds it. Payloads must survive structured cloning.
// A port that no engine has connected, as in a test, calls its handler directly.
import type { CrawlUri } from './crawl-uri.js';

export abstract class Port {
  /** The same on every thread. */
  id = -1;
  /** Unique in the job. Unlike the id, it does not shift when other beans change, so stored state may be named by it. */
  name = '';
  wire: Wire | undefined = undefined;
}

/** The engine's side of the ports. Each thread connects only what goes out from it. */
export interface Wire {
  notify?(port: number, payload: unknown): void;
  broadcast?(port: number, payload: unknown, outdatedPorts?: readonly number[]): void;
  ask?(port: number, question: unknown): Promise<unknown>;
  askNow?(port: number, question: unknown): unknown;
  alert?(message: string): void;
}

export interface PendingEffect {
  port: Effect<never>;
  payload: unknown;
  bytes: readonly Uint8Array[] | undefined;
}

/**
 * Worker to main, as part of a URI's outcome: what the handler writes is committed together with the URI, or not at all.
 * Effects run in the order of `emit`, before the URI is logged. The handler gets main's copy of the URI, with the
 * results of the visit, and all the `bytes` joined.
 */
export class Effect<T> extends Port {
  constructor(readonly apply: (payload: T, uri: CrawlUri, bytes: Buffer) => void) {
    super();
  }

  emit(uri: CrawlUri, payload: T, bytes?: readonly Uint8Array[]): void {
    uri.visit.effects.push({ port: this, payload, bytes });
  }
}

/** Any thread to main, apart from any outcome: a line for a side log, an alert, a request to stop. */
export class Notice<T> extends Port {
  constructor(readonly receive: (payload: T) => void) {
    super();
  }

  send(payload: T): void {
    if (this.wire?.notify) this.wire.notify(this.id, payload);
    else this.receive(payload);
  }
}

/**
 * Main to every worker, ahead of any URI that is dispatched later. The handler does not run on main.
 * A worker that starts later gets all earlier broadcasts first, so keep them few or small, or sum them up now and then.
 */
export class Broadcast<T> extends Port {
  constructor(readonly receive: (payload: T) => void) {
    super();
  }

  /** A worker that starts later is spared all that the `outdated` ports have sent before this payload. */
  send(payload: T, outdated?: readonly Port[]): void {
    const outdatedPorts = outdated?.map(({ id }) => id);
    if (this.wire?.broadcast) this.wire.broadcast(this.id, payload, outdatedPorts);
    else this.receive(payload);
  }
}

/** Main to one worker, with every dispatched URI. `provide` runs on main for each; return undefined where it can. */
export class Attachment<T> extends Port {
  declare readonly type: T;

  constructor(readonly provide: (uri: CrawlUri) => T | undefined) {
    super();
  }

  for(uri: CrawlUri): T | undefined {
    return this.wire === undefined ? this.provide(uri) : uri.visit.get(this);
  }
}

/** A worker's question that main answers from its current state. An answer may be a promise of main's. */
export class Query<Q, A> extends Port {
  constructor(readonly answer: (question: Q) => A) {
    super();
  }

  async ask(question: Q): Promise<A> {
    return this.wire?.ask ? ((await this.wire.ask(this.id, question)) as A) : this.answer(question);
  }

  /** Blocks the whole worker for a round trip. For a rule, behind a cache. */
  askNow(question: Q): A {
    return this.wire?.askNow ? (this.wire.askNow(this.id, question) as A) : this.answer(question);
  }
}

/** Add to it on any thread. On main, `value` is the total over all threads, and it is part of the launch's state. */
export class Counter extends Port {
  value = 0;

  add(amount = 1): void {
    this.value += amount;
  }
}
