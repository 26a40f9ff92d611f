import { BareSocket } from './bare-socket.js';
import type { Connection } from './connection.js';
import { hasLostPeer, isReset, writeNothing } from './hidden-reset.js';
import type { TcpHandle } from './node-handles.js';

const itself = (tcp: TcpHandle): TcpHandle => tcp;

export class BareTcpSocket extends BareSocket<TcpHandle> {
  #isEndInDoubt = false;

  constructor(connection: Connection) {
    super(connection, itself);
  }

  protected close(): void {
    this.tcp.close();
  }

  protected ended(): void {
    const { listener } = this.connection;
    if (listener === undefined) return;
    if (!hasLostPeer(this.tcp)) return listener.onEnd();
    this.#isEndInDoubt = true;
    if (this.tcp.writeQueueSize === 0) this.written(writeNothing(this.tcp, this.handles));
  }

  protected written(status: number): void {
    if (this.#isEndInDoubt && !isReset(status)) this.connection.listener?.onEnd();
    else if (status < 0) this.fail(status, 'write');
  }
}
