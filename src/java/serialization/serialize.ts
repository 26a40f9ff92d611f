import { ClassFlag, type JavaValue, MAGIC_AND_VERSION, Tag } from './stream-format.js';

const byte = (value: number) => Buffer.of(value);
const short = (value: number) => Buffer.of(value >> 8, value);
const int = (value: number) => Buffer.of(value >> 24, value >> 16, value >> 8, value);
const join = (...parts: Buffer[]) => Buffer.concat(parts);
const name = (text: string) => join(short(text.length), Buffer.from(text));
const blockData = (bytes: Buffer) => join(Buffer.of(Tag.BlockData, bytes.length), bytes);

/** A field is its type letter and then its name. */
function describe(
  className: string,
  version: string,
  flags: number,
  fields: string[],
  parent: Buffer = byte(Tag.Null),
): Buffer {
  return join(
    byte(Tag.ClassDescription),
    name(className),
    Buffer.from(version, 'hex'),
    byte(ClassFlag.Serializable | flags),
    short(fields.length),
    ...fields.map((field) => join(Buffer.from(field[0]!), name(field.slice(1)))),
    byte(Tag.EndBlockData),
    parent,
  );
}

const NUMBER = describe('java.lang.Number', '86ac951d0b94e08b', 0, []);
const INTEGER = describe('java.lang.Integer', '12e2a0a4f7818738', 0, ['Ivalue'], NUMBER);
const LONG = describe('java.lang.Long', '3b8be490cc8f23df', 0, ['Jvalue'], NUMBER);
const MAP = describe('java.util.HashMap', '0507dac1c31660d1', ClassFlag.WriteMethod, ['FloadFactor', 'Ithreshold']);
const MAP_ARRAY = describe('[Ljava.util.HashMap;', '0000000000000000', 0, []);
const HASH_SET = describe('java.util.HashSet', 'ba44859596b8b734', ClassFlag.WriteMethod, []);
const SET = describe('java.util.LinkedHashSet', 'd86cd75a95dd2a1e', 0, [], HASH_SET);
const LOAD_FACTOR = Buffer.from('3f400000', 'hex');
const CAPACITY = int(16);

/** Writes what Java's `ObjectInputStream` reads. A map is a HashMap, a set a LinkedHashSet and an array a HashMap[]. */
export function serialize(value: JavaValue): Buffer {
  return join(int(MAGIC_AND_VERSION), content(value));
}

function content(value: JavaValue): Buffer {
  const object = (...parts: Buffer[]) => join(byte(Tag.Object), ...parts);
  if (value === null) return byte(Tag.Null);
  if (typeof value === 'string') return text(value);
  if (typeof value === 'number') return object(INTEGER, int(value));
  if (typeof value === 'bigint') return object(LONG, int(Number(value >> 32n)), int(Number(value & 0xffffffffn)));
  if (Array.isArray(value)) return join(byte(Tag.Array), MAP_ARRAY, int(value.length), ...value.map(content));
  const end = byte(Tag.EndBlockData);
  if (value instanceof Set) {
    return object(SET, blockData(join(CAPACITY, LOAD_FACTOR, int(value.size))), ...[...value].map(content), end);
  }
  const entries = [...value].flatMap((entry) => entry.map(content));
  return object(MAP, LOAD_FACTOR, int(12), blockData(join(CAPACITY, int(value.size))), ...entries, end);
}

/** In modified UTF-8: each UTF-16 unit by itself, and zero as two bytes. */
function text(value: string): Buffer {
  const encoded = value.replace(/[^\x01-\x7f]/g, (character) => {
    const unit = character.charCodeAt(0);
    const lead = unit < 0x800 ? [0xc0 | (unit >> 6)] : [0xe0 | (unit >> 12), 0x80 | ((unit >> 6) & 0x3f)];
    return String.fromCharCode(...lead, 0x80 | (unit & 0x3f));
  });
  const { length } = encoded;
  const head =
    length > 0xffff ? join(byte(Tag.LongString), int(0), int(length)) : join(byte(Tag.String), short(length));
  return join(head, Buffer.from(encoded, 'latin1'));
}
