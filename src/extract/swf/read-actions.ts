import { UTF8 } from '../../java/index.js';
import { SwfInput } from './swf-input.js';

export interface SwfStrings {
  /** The target of a `getURL` action. */
  address(text: string): void;
  /** Any other string constant. */
  constant(text: string): void;
}

/** From this version on, strings are UTF-8 and event flags take four bytes. */
export const FLASH_MX = 6;

const Action = { End: 0, GetUrl: 0x83, ConstantPool: 0x88, Push: 0x96 } as const;
const FIRST_WITH_DATA = 0x80;
const PUSHED_STRING = 0;
/** By type. Heritrix quirk: type 9 is unknown to it, so its two bytes are read as further types. */
const PUSHED_BYTES = [0, 4, 0, 0, 1, 1, 8, 4, 1];

/** Reads one list of ActionScript 1 or 2 actions. A list without its end mark yields nothing. */
export function readActions(input: SwfInput, version: number, found: SwfStrings): void {
  const records: [code: number, data: Buffer][] = [];
  for (let code = input.uint8(); code !== Action.End; code = input.uint8()) {
    if (code < FIRST_WITH_DATA) continue;
    const data = input.bytes(input.uint16());
    if (code === Action.GetUrl || code === Action.ConstantPool || code === Action.Push) records.push([code, data]);
  }
  for (const [code, bytes] of records) {
    const data = new SwfInput(bytes);
    const text = (): string => decode(data.string(), version);
    if (code === Action.GetUrl) {
      const [address] = [text(), text()];
      found.address(address);
    } else if (code === Action.ConstantPool) {
      for (const constant of Array.from({ length: data.uint16() }, text)) found.constant(constant);
    } else {
      while (!data.isAtEnd) {
        const type = data.uint8();
        if (type === PUSHED_STRING) found.constant(text());
        else for (let left = PUSHED_BYTES[type] ?? 0; left > 0; left--) data.uint8();
      }
    }
  }
}

function decode(bytes: Buffer, version: number): string {
  return version >= FLASH_MX ? UTF8.decode(bytes) : bytes.toString('latin1').replace(/[\x80-\xff]/g, '\ufffd');
}
