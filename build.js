// Bundles src into dist. Every thread loads the whole program, and a few files load far sooner than hundreds.
import { rmSync } from 'node:fs';
import { build } from 'esbuild';

const outdir = process.argv[2] ?? 'dist';
rmSync(outdir, { recursive: true, force: true });
await build({
  entryPoints: { inheritrix: 'src/cli/main.ts', 'worker-main': 'src/engine/worker-main.ts' },
  outdir,
  bundle: true,
  splitting: true,
  packages: 'external',
  platform: 'node',
  format: 'esm',
  target: 'node20',
  logLevel: 'warning',
});
