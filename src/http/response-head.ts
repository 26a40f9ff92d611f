import { javaTrim } from '../java/index.js';
import { headerElements } from './header-elements.js';

/** A status line and its headers. Names are in lower case; values are the bytes read as Latin-1. */
export class ResponseHead {
  /** Of a repeated header, the last. */
  readonly headers = new Map<string, string>();
  #repeated: Map<string, string[]> | undefined = undefined;

  constructor(
    readonly status: number,
    readonly isHttp11: boolean,
  ) {}

  add(name: string, value: string): void {
    const earlier = this.headers.get(name);
    this.headers.set(name, value);
    if (earlier === undefined) return;
    const values = (this.#repeated ??= new Map<string, string[]>()).get(name);
    if (values === undefined) this.#repeated.set(name, [earlier, value]);
    else values.push(value);
  }

  first(name: string): string | undefined {
    return this.#repeated?.get(name)?.[0] ?? this.headers.get(name);
  }

  all(name: string): readonly string[] {
    const last = this.headers.get(name);
    return last === undefined ? [] : (this.#repeated?.get(name) ?? [last]);
  }

  get mayHaveBody(): boolean {
    return this.status !== 204 && this.status !== 205 && this.status !== 304;
  }

  get isChunked(): boolean {
    const codings = this.first('transfer-encoding');
    return codings !== undefined && headerElements(codings).at(-1)?.name.toLowerCase() === 'chunked';
  }

  /** The last Content-Length, up to any NUL: -1 if there is none, NaN if it is no number. */
  get contentLength(): number {
    const value = this.headers.get('content-length');
    if (value === undefined) return -1;
    const text = javaTrim(value.includes('\0') ? value.slice(0, value.indexOf('\0')) : value);
    if (text === '') return -1;
    return /^[-+]?\d+$/.test(text) && Math.abs(Number(text)) <= 2 ** 63 ? Number(text) : NaN;
  }

  /** Whether the server means to take another request on this connection. */
  get keepsAlive(): boolean {
    const named = this.headers.has('connection') ? 'connection' : 'proxy-connection';
    const options = this.all(named).join();
    return !/\bclose\b/i.test(options) && (this.isHttp11 || /\bkeep-alive\b/i.test(options));
  }
}
