/** A failed exchange. Its `name` is the Java exception that Heritrix logs for the same event. */
export class HttpError extends Error {
  constructor(
    override readonly name: string,
    message: string,
    /** Whether the same request is worth sending again at once. */
    readonly isTransient = false,
  ) {
    super(message);
  }
}

export const TLS_FAILED = 'javax.net.ssl.SSLException';

export const protocolError = (message: string): HttpError =>
  new HttpError('org.apache.http.client.ClientProtocolException', message);

export const readTimeout = (): HttpError => new HttpError('java.net.SocketTimeoutException', 'Read timed out');

/** An error as a `net.Socket` would report it. */
export const systemError = (code: string, syscall: string, place = ''): Error =>
  Object.assign(new Error(`${syscall} ${code}${place}`), { code, syscall });

/** Names an error of a socket that was connected. */
export function socketError(error: Error & { code?: string; reason?: string }): HttpError {
  if (error instanceof HttpError) return error;
  if (/^ERR_(SSL|TLS|OSSL)|^EPROTO$/.test(error.code ?? '')) {
    return new HttpError(TLS_FAILED, error.reason ?? error.message.trim());
  }
  const message = { ECONNRESET: 'Connection reset', EPIPE: 'Broken pipe' }[error.code ?? ''] ?? error.message;
  return new HttpError('java.net.SocketException', message, true);
}

export const TOO_SLOW = 'org.archive.io.RecorderTimeoutException';
