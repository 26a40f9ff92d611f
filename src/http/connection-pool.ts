import type { Connection } from './connection.js';
import { unwatch, watch, type Watched } from './watchdog.js';

const MAX_IDLE_CONNECTIONS = 512;
const MAX_IDLE_MS = 60_000;

interface Idle extends Watched {
  key: string;
  connection: Connection;
}

/** Idle connections by route. One that the server closes or writes to is dropped. */
export class ConnectionPool {
  readonly #byRoute = new Map<string, Idle[]>();
  readonly #oldestFirst = new Set<Idle>();

  take(key: string): Connection | undefined {
    const idle = this.#byRoute.get(key)?.at(-1);
    if (idle === undefined) return undefined;
    this.#remove(idle);
    idle.connection.wire.ref();
    return idle.connection;
  }

  put(key: string, connection: Connection): void {
    const drop = (): void => {
      this.#remove(idle);
      connection.close();
    };
    const idle: Idle = { key, connection, watchedAt: -1, dueAt: Date.now() + MAX_IDLE_MS, onDue: drop };
    connection.listener = { onBytes: drop, onEnd: drop, onError: drop };
    connection.wire.unref();
    this.#byRoute.set(key, [...(this.#byRoute.get(key) ?? []), idle]);
    this.#oldestFirst.add(idle);
    watch(idle);
    if (this.#oldestFirst.size > MAX_IDLE_CONNECTIONS) this.#oldestFirst.values().next().value!.onDue();
  }

  close(): void {
    for (const idle of this.#oldestFirst) idle.onDue();
  }

  #remove(idle: Idle): void {
    const others = this.#byRoute.get(idle.key)!.filter((other) => other !== idle);
    if (others.length > 0) this.#byRoute.set(idle.key, others);
    else this.#byRoute.delete(idle.key);
    this.#oldestFirst.delete(idle);
    unwatch(idle);
  }
}
