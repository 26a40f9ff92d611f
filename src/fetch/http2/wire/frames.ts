// HTTP/2's frames, RFC 9113.
import { badReply, checkHeadSize } from '../link.js';

export const PREFACE = Buffer.from('PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n');
export const MAX_PAYLOAD_BYTES = 16_384;
export const FIRST_WINDOW_BYTES = 65_535;

export const FrameType = {
  Data: 0,
  Headers: 1,
  Reset: 3,
  Settings: 4,
  PushPromise: 5,
  Ping: 6,
  GoAway: 7,
  WindowUpdate: 8,
  Continuation: 9,
} as const;
export const Flag = { EndStream: 1, Ack: 1, EndHeaders: 4, Padded: 8, Priority: 32 } as const;
export const Setting = { HeaderTableSize: 1, EnablePush: 2, MaxConcurrentStreams: 3, InitialWindowSize: 4 } as const;

const HEADER_BYTES = 9;
const PRIORITY_BYTES = 5;
const SETTING_BYTES = 6;
const NOTHING: Buffer = Buffer.alloc(0);

export interface Frame {
  type: number;
  flags: number;
  streamId: number;
  /** Without padding and priority. That of `Headers` is the whole block. */
  payload: Buffer;
  /** The payload's length as it was sent, which is what flow control counts. */
  length: number;
}

export function frame(type: number, flags: number, streamId: number, payload = NOTHING): Buffer {
  const bytes = Buffer.allocUnsafe(HEADER_BYTES + payload.length);
  bytes.writeUIntBE(payload.length, 0, 3);
  [bytes[3], bytes[4]] = [type, flags];
  bytes.writeUInt32BE(streamId, 5);
  payload.copy(bytes, HEADER_BYTES);
  return bytes;
}

export function headerFrames(streamId: number, block: Buffer, endsStream: boolean): Buffer[] {
  const frames = [];
  for (let start = 0; start < block.length; start += MAX_PAYLOAD_BYTES) {
    const end = start + MAX_PAYLOAD_BYTES;
    const flags = (end >= block.length ? Flag.EndHeaders : 0) | (start === 0 && endsStream ? Flag.EndStream : 0);
    const type = start === 0 ? FrameType.Headers : FrameType.Continuation;
    frames.push(frame(type, flags, streamId, block.subarray(start, end)));
  }
  return frames;
}

export function settingsFrame(settings: [id: number, value: number][]): Buffer {
  const payload = Buffer.alloc(settings.length * SETTING_BYTES);
  for (const [place, [id, value]] of settings.entries())
    payload.writeUInt32BE(value, payload.writeUInt16BE(id, place * SETTING_BYTES));
  return frame(FrameType.Settings, 0, 0, payload);
}

export function* settingsIn({ payload }: Frame): Generator<[id: number, value: number], void> {
  for (let at = 0; at + SETTING_BYTES <= payload.length; at += SETTING_BYTES)
    yield [payload.readUInt16BE(at), payload.readUInt32BE(at + 2)];
}

export function windowUpdate(streamId: number, bytes: number): Buffer {
  const payload = Buffer.alloc(4);
  payload.writeUInt32BE(bytes);
  return frame(FrameType.WindowUpdate, 0, streamId, payload);
}

/** A field of 31 bits in a reset, a window update or a notice of the end. */
export function numberIn({ type, payload }: Frame, at = 0): number {
  if (payload.length < at + 4) throw badReply(`a frame of type ${type} is too short`);
  return payload.readUInt32BE(at) & 0x7fffffff;
}

/** Cuts a connection's bytes into frames, and joins a header block that is spread over several. */
export class FrameReader {
  #unread = NOTHING;
  #block: { start: Frame; pieces: Buffer[]; bytes: number } | undefined = undefined;

  /**
   * It copies the bytes.
   * @throws HttpError
   */
  *framesIn(bytes: Buffer): Generator<Frame, void> {
    this.#unread = Buffer.concat([this.#unread, bytes]);
    while (this.#unread.length >= HEADER_BYTES) {
      const length = this.#unread.readUIntBE(0, 3);
      if (length > MAX_PAYLOAD_BYTES) throw badReply(`a frame is ${length} bytes long`);
      if (this.#unread.length < HEADER_BYTES + length) return;
      const whole = this.#joined(parse(this.#unread, length));
      this.#unread = this.#unread.subarray(HEADER_BYTES + length);
      if (whole) yield whole;
    }
  }

  #joined(next: Frame): Frame | undefined {
    const goesOn = next.type === FrameType.Continuation;
    if (this.#block ? !goesOn || next.streamId !== this.#block.start.streamId : goesOn)
      throw badReply('the frames of a head are out of order');
    if (next.type === FrameType.Headers) this.#block = { start: next, pieces: [], bytes: 0 };
    const block = this.#block;
    if (block === undefined) return next;
    checkHeadSize((block.bytes += HEADER_BYTES + next.length));
    block.pieces.push(next.payload);
    if (!(next.flags & Flag.EndHeaders)) return undefined;
    this.#block = undefined;
    return { ...block.start, payload: Buffer.concat(block.pieces) };
  }
}

function parse(bytes: Buffer, length: number): Frame {
  const [type, flags] = [bytes[3]!, bytes[4]!];
  let [start, end] = [HEADER_BYTES, HEADER_BYTES + length];
  if ((type === FrameType.Data || type === FrameType.Headers) && flags & Flag.Padded) end -= bytes[start++] ?? 0;
  if (type === FrameType.Headers && flags & Flag.Priority) start += PRIORITY_BYTES;
  if (start > end) throw badReply('a frame is shorter than its padding');
  return { type, flags, streamId: bytes.readUInt32BE(5) & 0x7fffffff, payload: bytes.subarray(start, end), length };
}
