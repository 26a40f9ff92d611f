// Compiles src/warc/deflate to WebAssembly. The result lies in src too, where the unit tests load it.
import { readdirSync, statSync } from 'node:fs';

const SOURCES = 'src/warc/deflate';
export const DEFLATE_WASM = 'src/warc/deflate.wasm';

const changedAt = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

if (readdirSync(SOURCES).some((name) => changedAt(`${SOURCES}/${name}`) >= changedAt(DEFLATE_WASM))) {
  const { main } = await import('assemblyscript/asc');
  const flags = ['-O3', '--runtime', 'stub', '--enable', 'simd', '--use', 'abort='];
  const { error } = await main([`${SOURCES}/index.ts`, '-o', DEFLATE_WASM, ...flags], { stderr: process.stderr });
  if (error) throw error;
}
