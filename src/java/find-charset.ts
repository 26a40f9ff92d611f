import { type Charset, LATIN1, UTF8 } from './charset.js';
import catalogue from './charsets.json' with { type: 'json' };
import { iconv } from '../libraries/index.js';
import { iso2022JpCharset } from './iso-2022-jp-charset.js';
import { TableCharset, type TableSpec } from './table-charset.js';
import { wideUnicodeCharset } from './wide-unicode-charset.js';

const specs: Record<string, Partial<TableSpec> & { aliases: string }> = catalogue.charsets;
const built = new Map([LATIN1, UTF8].map((charset) => [charset.name, charset]));
let namesByLabel: Map<string, string> | undefined;

/** `Charset.forName`: case does not matter, but spaces, quotes and hyphens do. */
export function findCharset(label: string): Charset | undefined {
  namesByLabel ??= new Map(
    Object.entries(specs).flatMap(([name, { aliases }]) =>
      `${name} ${aliases}`.match(/\S+/g)!.map((alias) => [alias.toLowerCase(), name]),
    ),
  );
  const name = namesByLabel.get(label.toLowerCase());
  if (name === undefined) return undefined;
  let charset = built.get(name);
  if (!charset) built.set(name, (charset = build(name, specs[name]!)));
  return charset;
}

/** Microsoft's variants of ISO-2022-JP have the vendor pairs, which Java's EUC-JP leaves out. */
function eucJpFor(name: string): Charset {
  const isVendors = name.startsWith('x-windows');
  return isVendors ? build(name, { ...specs['EUC-JP'], except: {} }) : findCharset('EUC-JP')!;
}

function build(name: string, { codec, bytes, ...rest }: Partial<TableSpec>): Charset {
  if (!codec) return wideUnicodeCharset(name);
  if (codec === 'iso-2022-jp') return iso2022JpCharset(name, eucJpFor(name));
  if (bytes) return new TableCharset(name, { codec, bytes, ...rest });
  return {
    name,
    asciiCompatible: /^(euc-?jp|cesu-8)$/i.test(codec),
    decode: (encoded) => iconv().decode(encoded, codec, { stripBOM: false }),
    encode: (text) => iconv().encode(text, codec),
  };
}
