import { isIP } from 'node:net';
import type { Connection } from '@platformatic/kafka';
import type { Address, KafkaAccess } from './access.js';
import { ExpiringConnection } from './expiring-connection.js';
import { KafkaError, kafkaErrorOf } from './kafka-error.js';

const CONNECT_TIMEOUT_MS = 5000;

interface Line {
  name: string;
  connection: Connection;
  ready: Promise<void>;
  /** Under way. */
  requests: number;
}

/** One connection to each broker. A broker answers a connection's requests in turn, so whatever waits long has its own set. */
export class Connections {
  readonly #current = new Map<string, Line>();
  /** With those that only finish their requests. */
  readonly #open = new Set<Line>();
  #isClosed = false;

  constructor(
    private readonly access: KafkaAccess,
    private readonly requestTimeout: number,
  ) {}

  /** Throws a `KafkaError`. */
  async ask<T>(broker: Address, request: (connection: Connection) => Promise<T>): Promise<T> {
    if (this.#isClosed) throw new KafkaError('CLOSED', 'The Kafka client is closed.');
    const name = `${broker.host}:${broker.port}`;
    const line = this.#current.get(name) ?? this.#connect(name, broker);
    line.requests++;
    try {
      await line.ready;
      return await request(line.connection);
    } catch (error) {
      const failure = kafkaErrorOf(error, name);
      // After a timeout the library would misread the late answer, so the connection is not used again.
      if (failure.code === 'NETWORK' || !line.connection.isConnected()) this.#drop(line);
      throw failure;
    } finally {
      if (--line.requests === 0 && this.#current.get(name) !== line) this.#drop(line);
    }
  }

  close(): void {
    this.#isClosed = true;
    for (const line of this.#open) this.#drop(line);
  }

  #connect(name: string, { host, port }: Address): Line {
    const { tls, sasl } = this.access;
    const connection = new ExpiringConnection('inheritrix', {
      tls,
      sasl,
      tlsServerName: tls !== undefined && isIP(host) === 0,
      connectTimeout: CONNECT_TIMEOUT_MS,
      requestTimeout: this.requestTimeout,
    });
    const line: Line = { name, connection, ready: Promise.resolve(connection.connect(host, port)), requests: 0 };
    const retire = (): void => (line.requests === 0 ? this.#drop(line) : this.#forget(line));
    connection.on('error', retire).on('close', retire).onExpiry = retire;
    this.#current.set(name, line);
    this.#open.add(line);
    return line;
  }

  #forget(line: Line): void {
    if (this.#current.get(line.name) === line) this.#current.delete(line.name);
  }

  #drop(line: Line): void {
    if (!this.#open.delete(line)) return;
    this.#forget(line);
    const { connection } = line;
    // With an error, so that a connection that is still being made fails at once.
    connection.socket?.on('error', () => {}).destroy(new Error('the connection was given up'));
    void connection.close().catch(() => {});
  }
}
