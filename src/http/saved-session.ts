const PEER_CERTIFICATE_TAG = 0xa3;
const LONG_SEQUENCE = Buffer.from([0x30, 0x82]);

export interface SavedSession {
  /** For a `TLSSocket`. */
  bytes: Buffer;
  /** OpenSSL's part, at the end of `bytes`. Node 22 and later put the server's name before it. */
  der: Buffer | undefined;
}

function endOfElement(der: Buffer, start: number): number {
  const first = der[start + 1]!;
  const lengthBytes = first < 0x80 ? 0 : first - 0x80;
  return start + 2 + lengthBytes + (lengthBytes === 0 ? first : der.readUIntBE(start + 2, lengthBytes));
}

function startOfDer(session: Buffer): number {
  let at = session.indexOf(LONG_SEQUENCE);
  while (at >= 0 && (at + 4 > session.length || endOfElement(session, at) !== session.length))
    at = session.indexOf(LONG_SEQUENCE, at + 1);
  return at;
}

/**
 * A TLS session without the server's certificate, which is optional there and plays no part in resuming.
 * OpenSSL would parse it for every connection, and that costs more than the rest of a resumed handshake.
 */
export function saveSession(session: Buffer): SavedSession {
  const start = startOfDer(session);
  if (start < 0) return { bytes: session, der: undefined };
  for (let at = start + 4; at < session.length;) {
    const end = endOfElement(session, at);
    if (session[at] === PEER_CERTIFICATE_TAG) {
      const length = session.length - (start + 4) - (end - at);
      const head = length < 0x100 ? (length < 0x80 ? [length] : [0x81, length]) : [0x82, length >> 8, length & 0xff];
      const parts = [session.subarray(0, start + 1), Buffer.from(head), session.subarray(start + 4, at)];
      // A pooled buffer would keep its whole pool alive for as long as the session is cached.
      const bytes = Buffer.allocUnsafeSlow(start + 1 + head.length + length);
      Buffer.concat([...parts, session.subarray(end)]).copy(bytes);
      return { bytes, der: bytes.subarray(start) };
    }
    at = end;
  }
  return { bytes: session, der: session.subarray(start) };
}
