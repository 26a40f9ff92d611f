const PEER_CERTIFICATE_TAG = 0xa3;

function endOfElement(der: Buffer, start: number): number {
  const first = der[start + 1]!;
  const lengthBytes = first < 0x80 ? 0 : first - 0x80;
  return start + 2 + lengthBytes + (lengthBytes === 0 ? first : der.readUIntBE(start + 2, lengthBytes));
}

/**
 * A saved TLS session without the server's certificate, which is optional there and plays no part in resuming.
 * OpenSSL would parse it for every connection, and that costs more than the rest of a resumed handshake.
 */
export function withoutCertificate(session: Buffer): Buffer {
  if (session[0] !== 0x30 || session[1] !== 0x82) return session;
  for (let at = 4; at < session.length;) {
    const end = endOfElement(session, at);
    if (session[at] === PEER_CERTIFICATE_TAG) {
      const length = session.length - 4 - (end - at);
      const head = length < 0x100 ? (length < 0x80 ? [length] : [0x81, length]) : [0x82, length >> 8, length & 0xff];
      // A pooled buffer would keep its whole pool alive for as long as the session is cached.
      const slim = Buffer.allocUnsafeSlow(1 + head.length + length);
      Buffer.concat([Buffer.from([0x30, ...head]), session.subarray(4, at), session.subarray(end)]).copy(slim);
      return slim;
    }
    at = end;
  }
  return session;
}
