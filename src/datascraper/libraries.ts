// Each library is loaded when it is first asked for, so a job without themes loads none.
import { createRequire } from 'node:module';
import type * as CssSelect from 'css-select';
import type Iconv from 'iconv-lite';
import type * as Parse5 from 'parse5';
import type * as Saxes from 'saxes';
import type * as XmlBuilder from 'xmlbuilder2';
import type * as XsltProcessor from 'xslt-processor';

export function onFirstUse<T>(name: string, prepare?: (library: T) => void): () => T {
  let library: T | undefined;
  return () => {
    if (library !== undefined) return library;
    library = createRequire(import.meta.url)(name) as T;
    prepare?.(library);
    return library;
  };
}

export const cssSelect = onFirstUse<typeof CssSelect>('css-select');
export const iconv = onFirstUse<typeof Iconv>('iconv-lite');
export const parse5 = onFirstUse<typeof Parse5>('parse5');
export const saxes = onFirstUse<typeof Saxes>('saxes');
export const xmlBuilder = onFirstUse<typeof XmlBuilder>('xmlbuilder2');
export const xsltProcessor = onFirstUse<typeof XsltProcessor>('xslt-processor');
