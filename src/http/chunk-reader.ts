import { javaTrim } from '../java/index.js';

type Place = 'size' | 'quoted' | 'escaped' | 'sizeEnd' | 'data' | 'dataCr' | 'dataLf' | 'trailer' | 'done' | 'broken';

const CR = 0x0d;
const LF = 0x0a;
const LONGEST_SIZE_TEXT = 256;

/** Follows a chunked body as it arrives. Like Heritrix, it insists on CR LF. */
export class ChunkReader {
  /** What is wrong with the framing, once something is. */
  fault: string | undefined = undefined;
  #place: Place = 'size';
  #sizeText = '';
  #remaining = 0;
  #trailerLineIsEmpty = true;

  /** The empty line after the last chunk has been read. */
  get isDone(): boolean {
    return this.#place === 'done';
  }

  get hasAllData(): boolean {
    return this.#place === 'trailer' || this.#place === 'done';
  }

  /** Whether Heritrix takes an end of input at this point for the end of the content, rather than for a fault. */
  get mayEndHere(): boolean {
    return this.#place === 'data' || this.hasAllData;
  }

  /** Reports each range of data, and returns how many bytes were part of the body. */
  read(bytes: Buffer, onData?: (start: number, end: number) => void): number {
    let at = 0;
    while (at < bytes.length && this.#place !== 'done' && this.#place !== 'broken') {
      if (this.#place !== 'data') {
        this.#place = this.#after(bytes[at++]!);
        continue;
      }
      const count = Math.min(this.#remaining, bytes.length - at);
      onData?.(at, at + count);
      at += count;
      this.#remaining -= count;
      if (this.#remaining === 0) this.#place = 'dataCr';
    }
    return at;
  }

  #after(byte: number): Place {
    switch (this.#place) {
      case 'size':
        if (byte === CR) return 'sizeEnd';
        if (this.#sizeText.length < LONGEST_SIZE_TEXT) this.#sizeText += String.fromCharCode(byte);
        return byte === 0x22 ? 'quoted' : 'size';
      case 'quoted':
        return byte === 0x22 ? 'size' : byte === 0x5c ? 'escaped' : 'quoted';
      case 'escaped':
        return 'quoted';
      case 'sizeEnd':
        return byte === LF ? this.#beginChunk() : this.#broken('A chunk size ends without a line feed');
      case 'dataCr':
        return byte === CR ? 'dataLf' : this.#broken('CRLF expected at end of chunk');
      case 'dataLf':
        return byte === LF ? 'size' : this.#broken('CRLF expected at end of chunk');
      default:
        if (byte === LF && this.#trailerLineIsEmpty) return 'done';
        if (byte !== CR) this.#trailerLineIsEmpty = byte === LF;
        return 'trailer';
    }
  }

  #beginChunk(): Place {
    const text = javaTrim(this.#sizeText.split(';', 1)[0]!);
    this.#sizeText = '';
    this.#remaining = /^\+?[\da-f]+$/i.test(text) ? parseInt(text, 16) : Infinity;
    if (this.#remaining >= 2 ** 31) return this.#broken(`Bad chunk size: ${text}`);
    return this.#remaining === 0 ? 'trailer' : 'data';
  }

  #broken(fault: string): Place {
    this.fault = fault;
    return 'broken';
  }
}
