import type { Socket } from 'node:net';
import { Writable } from 'node:stream';
import type { Call, Outcome } from './call.js';
import { Connection } from './connection.js';
import { Exchange } from './exchange.js';

/** Answers a call with stored bytes, which are read exactly as a server's would be. Only the limit on length applies. */
export function playBack(call: Call, reply: AsyncIterable<Buffer>, peerAddress: string): Promise<Outcome> {
  const connection = new Connection();
  connection.wire = new Writable({ write: (_request, _encoding, done) => done() }) as Socket;
  connection.peerAddress = peerAddress;
  const limits = { maxBytes: call.limits.maxBytes, idleMs: 0, totalMs: 0, bytesPerMs: 0 };
  const feed = async (): Promise<void> => {
    for await (const piece of reply) {
      connection.listener?.onBytes(piece);
      if (connection.listener === undefined) return;
    }
    connection.listener?.onEnd();
  };
  return new Promise((finished, crashed) => {
    new Exchange({ ...call, limits, reusesConnection: false }, connection, { finished, crashed }).start();
    feed().catch((error: Error) => {
      crashed(error);
      connection.listener?.onError(error);
    });
  });
}
