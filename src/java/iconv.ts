import { createRequire } from 'node:module';
import type Iconv from 'iconv-lite';

let library: typeof Iconv | undefined;

/** Most crawls meet only UTF-8 and Latin-1, so the library is loaded when another charset turns up. */
export function iconv(): typeof Iconv {
  return (library ??= createRequire(import.meta.url)('iconv-lite') as typeof Iconv);
}
