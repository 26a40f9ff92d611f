import { isIP } from 'node:net';
import { Connection } from '@platformatic/kafka';
import type { Address, KafkaAccess } from './access.js';
import { KafkaError, kafkaErrorOf } from './kafka-error.js';

const CONNECT_TIMEOUT_MS = 5000;

/** One connection to each broker. A broker answers a connection's requests in turn, so whatever waits long has its own set. */
export class Connections {
  readonly #open = new Map<string, { connection: Connection; ready: Promise<void> }>();
  #isClosed = false;

  constructor(
    private readonly access: KafkaAccess,
    private readonly requestTimeout: number,
  ) {}

  /** Throws a `KafkaError`. */
  async ask<T>(broker: Address, request: (connection: Connection) => Promise<T>): Promise<T> {
    if (this.#isClosed) throw new KafkaError('CLOSED', 'The Kafka client is closed.');
    const name = `${broker.host}:${broker.port}`;
    const entry = this.#open.get(name) ?? this.#connect(name, broker);
    try {
      await entry.ready;
      return await request(entry.connection);
    } catch (error) {
      const failure = kafkaErrorOf(error, name);
      // After a timeout the library would misread the late answer, so the connection is not used again.
      if (failure.code === 'NETWORK' || !entry.connection.isConnected()) this.#drop(name, entry.connection);
      throw failure;
    }
  }

  close(): void {
    this.#isClosed = true;
    for (const [name, { connection }] of this.#open) this.#drop(name, connection);
  }

  #connect(name: string, { host, port }: Address): { connection: Connection; ready: Promise<void> } {
    const { tls, sasl } = this.access;
    const connection = new Connection('inheritrix', {
      tls,
      sasl,
      tlsServerName: tls !== undefined && isIP(host) === 0,
      connectTimeout: CONNECT_TIMEOUT_MS,
      requestTimeout: this.requestTimeout,
    });
    const forget = (): void => void (this.#open.get(name)?.connection === connection && this.#open.delete(name));
    connection.on('error', forget).on('close', forget);
    const entry = { connection, ready: Promise.resolve(connection.connect(host, port)) };
    this.#open.set(name, entry);
    return entry;
  }

  #drop(name: string, connection: Connection): void {
    if (this.#open.get(name)?.connection === connection) this.#open.delete(name);
    // With an error, so that a connection that is still being made fails at once.
    connection.socket?.on('error', () => {}).destroy(new Error('the connection was given up'));
    void connection.close().catch(() => {});
  }
}
