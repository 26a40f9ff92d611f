// Node reports a reset that arrives together with data as a plain end, so a reply that was cut off would pass for whole.
import { getSystemErrorName } from 'node:util';
import type { NodeHandles, TcpHandle } from './node-handles.js';

const NOTHING = Buffer.alloc(0);

const isNamed = (status: number, name: string): boolean => status < 0 && getSystemErrorName(status) === name;

export const isReset = (status: number): boolean => isNamed(status, 'ECONNRESET');

export const hasLostPeer = (tcp: TcpHandle): boolean => tcp.getpeername({}) !== 0;

/** Brings out the socket's pending error. No other write may be waiting. */
export function writeNothing(tcp: TcpHandle, handles: NodeHandles): number {
  const request = new handles.WriteRequest();
  request.oncomplete = () => {};
  return tcp.writeBuffer(request, NOTHING);
}

/**
 * Whether the end that TLS has just reported on a reading socket is a reset. A reset behind the server's closing alert
 * does no harm. Node does not tell of that alert, but only then is the handle beneath still reading.
 */
export function isResetBeneathTls(tcp: TcpHandle, handles: NodeHandles): boolean {
  if (!hasLostPeer(tcp) || isNamed(tcp.readStart(), 'EALREADY')) return false;
  return tcp.writeQueueSize > 0 || isReset(writeNothing(tcp, handles));
}

export const resetError = (): Error =>
  Object.assign(new Error('read ECONNRESET'), { code: 'ECONNRESET', syscall: 'read' });
