import { ClassFlag, FIRST_HANDLE, type JavaValue, MAGIC_AND_VERSION, Tag } from './stream-format.js';

const PRIMITIVE_BYTES: Record<string, number> = { B: 1, Z: 1, C: 2, S: 2, I: 4, F: 4, J: 8, D: 8 };
const MAX_DEPTH = 100;

class ClassDescription {
  flags = 0;
  fieldTypes: string[] = [];
  /** This class and those it extends, the topmost first. */
  lineage: ClassDescription[] = [];

  constructor(readonly name: string) {}
}

/** Reads a Java-serialized value as plain data. No class is loaded and no code runs. */
export function deserialize(bytes: Buffer): JavaValue {
  if (bytes.length < 4 || bytes.readUInt32BE() !== MAGIC_AND_VERSION)
    throw new Error('this is not Java-serialized data');
  return new ObjectReader(bytes).value();
}

class ObjectReader {
  #at = 4;
  #depth = 0;
  readonly #handles: (JavaValue | ClassDescription)[] = [];

  constructor(private readonly bytes: Buffer) {}

  value(): JavaValue {
    const content = this.#content();
    return content instanceof ClassDescription ? null : content;
  }

  #content(): JavaValue | ClassDescription {
    if (++this.#depth > MAX_DEPTH) throw new Error('the serialized data is nested too deeply');
    const content = this.#tagged(this.#unsigned(1));
    this.#depth--;
    return content;
  }

  #tagged(tag: number): JavaValue | ClassDescription {
    switch (tag) {
      case Tag.Null:
        return null;
      case Tag.Reference:
        return this.#handles[this.#unsigned(4) - FIRST_HANDLE] ?? null;
      case Tag.String:
        return this.#remember(() => this.#text(this.#unsigned(2)));
      case Tag.LongString:
        return this.#remember(() => this.#text(Number(this.#take(8).readBigUInt64BE())));
      case Tag.ClassDescription:
        return this.#describedClass();
      case Tag.Class:
        this.#class();
        return this.#remember(() => null);
      case Tag.Enum:
        this.#class();
        return this.#remember(() => this.value());
      case Tag.Array:
        return this.#array(this.#class());
      case Tag.Object:
        return this.#object(this.#class());
      default:
        throw new Error(`the serialized data has the unknown tag ${tag}`);
    }
  }

  /** A value gets its handle before those inside it do. */
  #remember(read: () => JavaValue): JavaValue {
    const handle = this.#handles.push(null) - 1;
    return (this.#handles[handle] = read());
  }

  #class(): ClassDescription {
    const description = this.#content();
    if (description instanceof ClassDescription) return description;
    throw new Error('the serialized data has an object without a class');
  }

  #describedClass(): ClassDescription {
    const description = new ClassDescription(this.#text(this.#unsigned(2)));
    this.#take(8);
    this.#handles.push(description);
    description.flags = this.#unsigned(1);
    for (let count = this.#unsigned(2); count > 0; count--) {
      const type = String.fromCharCode(this.#unsigned(1));
      description.fieldTypes.push(type);
      this.#take(this.#unsigned(2));
      if (!PRIMITIVE_BYTES[type]) this.value();
    }
    this.#writtenByHand();
    const parent = this.#content();
    description.lineage = [...(parent instanceof ClassDescription ? parent.lineage : []), description];
    if (description.lineage.length > MAX_DEPTH) throw new Error('the serialized data is nested too deeply');
    return description;
  }

  #array({ name }: ClassDescription): JavaValue {
    return this.#remember(() => {
      const elements: JavaValue[] = [];
      for (let count = this.#unsigned(4); count > 0; count--) elements.push(this.#field(name[1] ?? ''));
      return elements;
    });
  }

  #object(description: ClassDescription): JavaValue {
    return this.#remember(() => {
      let value: JavaValue = null;
      const isExternal = description.flags & ClassFlag.BlockData;
      for (const { name, flags, fieldTypes } of isExternal ? [description] : description.lineage) {
        const fields = fieldTypes.map((type) => this.#field(type));
        const items = flags & (ClassFlag.WriteMethod | ClassFlag.BlockData) ? this.#writtenByHand() : [];
        if (name === 'java.lang.Integer' || name === 'java.lang.Long') value = fields[0] ?? null;
        if (name === 'java.util.HashSet') value = new Set(items);
        if (name === 'java.util.HashMap') {
          value = new Map(items.flatMap((key, at) => (at % 2 === 0 ? [[key, items[at + 1] ?? null] as const] : [])));
        }
      }
      return value;
    });
  }

  #field(type: string): JavaValue {
    const size = PRIMITIVE_BYTES[type];
    if (size === undefined) return this.value();
    const bytes = this.#take(size);
    return type === 'I' ? bytes.readInt32BE() : type === 'J' ? bytes.readBigInt64BE() : null;
  }

  /** The objects among what a class's own `writeObject` wrote. */
  #writtenByHand(): JavaValue[] {
    const items: JavaValue[] = [];
    for (let tag; (tag = this.#unsigned(1)) !== Tag.EndBlockData;) {
      if (tag === Tag.BlockData || tag === Tag.LongBlockData) {
        this.#take(this.#unsigned(tag === Tag.BlockData ? 1 : 4));
      } else {
        this.#at--;
        items.push(this.value());
      }
    }
    return items;
  }

  /** From modified UTF-8. */
  #text(length: number): string {
    return this.#take(length)
      .toString('latin1')
      .replace(/[\xc0-\xdf].|[\xe0-\xef]../gs, (sequence) => {
        let unit = sequence.charCodeAt(0) & 0x1f;
        for (const next of sequence.slice(1)) unit = (unit << 6) | (next.charCodeAt(0) & 0x3f);
        return String.fromCharCode(unit);
      });
  }

  #unsigned(size: number): number {
    return this.#take(size).readUIntBE(0, size);
  }

  #take(count: number): Buffer {
    if (this.#at + count > this.bytes.length) throw new Error('the serialized data is cut short');
    return this.bytes.subarray(this.#at, (this.#at += count));
  }
}
