import type { SecureContext } from 'node:tls';
import { BareSocket } from './bare-socket.js';
import type { Connection } from './connection.js';
import { isResetBeneathTls, resetError } from './hidden-reset.js';
import type { TlsHandle } from './node-handles.js';

export interface Resumption {
  context: SecureContext;
  session: Buffer;
  /** Empty if none is sent. */
  serverName: string;
  /** Follows the first handshake, which is a full one if the server has forgotten the session. */
  secured(isResumed: boolean): void;
}

/** Resumes a TLS session. It checks no certificate, so it serves only where every one is accepted. */
export class BareTlsSocket extends BareSocket<TlsHandle> {
  #isSecured = false;
  /** The first is being written. */
  readonly #unwritten: Buffer[] = [];

  constructor(
    connection: Connection,
    private readonly resumption: Resumption,
  ) {
    super(connection, (tcp, handles) => handles.newTlsHandle(tcp, resumption.context));
    this.stream.onhandshakedone = () => this.#shookHands();
    this.stream.onerror = (error) => this.failWith(error);
    this.stream.setSession(resumption.session);
    if (resumption.serverName !== '') this.stream.setServername(resumption.serverName);
  }

  override connect(address: string, port: number, connected: () => void): void {
    super.connect(address, port, () => {
      connected();
      this.stream.start();
    });
  }

  override write(bytes: Buffer): void {
    if (!this.isClosed && this.#unwritten.push(bytes) === 1) super.write(bytes);
  }

  protected close(): void {
    this.tcp.close(() => this.stream.destroySSL());
  }

  protected ended(): void {
    if (this.connection.listener === undefined) return;
    if (!this.isPaused && isResetBeneathTls(this.tcp, this.handles)) return this.failWith(resetError());
    this.connection.listener.onEnd();
  }

  protected written(status: number): void {
    if (status < 0) return this.fail(status, 'write');
    this.#unwritten.shift();
    if (this.#unwritten.length > 0) super.write(this.#unwritten[0]!);
  }

  #shookHands(): void {
    if (this.isClosed || this.#isSecured) return;
    this.#isSecured = true;
    this.resumption.secured(this.stream.isSessionReused());
  }
}
