const UNPRINTABLE = /[^\t\x20-\x7e\xa0-\xff]/;

/** Line breaks become spaces and other unprintable characters question marks, so text cannot add a line. */
function printable(text: string): string {
  return UNPRINTABLE.test(text) ? text.replace(/[\n-\r]/g, ' ').replace(new RegExp(UNPRINTABLE, 'g'), '?') : text;
}

/** Builds the bytes of a request, with its headers in the order that they are added. */
export class RequestHead {
  #text: string;

  constructor(method: string, target: string, isHttp11: boolean) {
    this.#text = `${method} ${printable(target)} HTTP/1.${isHttp11 ? 1 : 0}\r\n`;
  }

  add(name: string, value: string): void {
    this.#text += `${printable(name)}: ${printable(value)}\r\n`;
  }

  /** The body is ASCII. */
  toBytes(body = ''): Buffer {
    return Buffer.from(`${this.#text}\r\n${body}`, 'latin1');
  }
}
