// The TCP handles beneath `net`. Node does not promise to keep them, so they serve only in the releases that we test.

export interface TcpRequest {
  oncomplete(status: number): void;
  /** Keeps the bytes alive until they are written. */
  buffer?: Buffer;
}

/** A method returns 0 or a negative error number. */
export interface TcpHandle {
  /** The bytes that the kernel has not yet taken. */
  readonly writeQueueSize: number;
  onread(): void;
  useUserBuffer(buffer: Buffer): void;
  connect(request: TcpRequest, address: string, port: number): number;
  writeBuffer(request: TcpRequest, bytes: Buffer): number;
  getpeername(into: object): number;
  readStart(): number;
  readStop(): number;
  ref(): void;
  unref(): void;
  close(): void;
}

export interface TcpBinding {
  newHandle(): TcpHandle;
  ConnectRequest: new () => TcpRequest;
  WriteRequest: new () => TcpRequest;
  /** During `onread`: the number of bytes, or a negative error number. */
  lastRead(): number;
}

interface Internals {
  binding(name: 'tcp_wrap'): {
    TCP: new (kind: number) => TcpHandle;
    TCPConnectWrap: new () => TcpRequest;
    constants: { SOCKET: number };
  };
  binding(name: 'stream_wrap'): {
    WriteWrap: new () => TcpRequest;
    streamBaseState: Int32Array;
    kReadBytesOrError: number;
  };
}

const TESTED_RELEASE = /^(?:20|22|24)\./;

/** Undefined where `net` must do. */
export function loadTcpBinding(version = process.versions.node): TcpBinding | undefined {
  if (!TESTED_RELEASE.test(version)) return undefined;
  const internals = process as unknown as Internals;
  // With --pending-deprecation, the operator would be warned of what they cannot change.
  const wasQuiet = process.noDeprecation;
  if (!wasQuiet) process.noDeprecation = true;
  try {
    const { TCP, TCPConnectWrap, constants } = internals.binding('tcp_wrap');
    const { WriteWrap, streamBaseState, kReadBytesOrError } = internals.binding('stream_wrap');
    return {
      newHandle: () => new TCP(constants.SOCKET),
      ConnectRequest: TCPConnectWrap,
      WriteRequest: WriteWrap,
      lastRead: () => streamBaseState[kReadBytesOrError]!,
    };
  } catch {
    // Node's permission model refuses it.
    return undefined;
  } finally {
    if (!wasQuiet) process.noDeprecation = false;
  }
}
