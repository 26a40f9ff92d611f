import { execFileSync } from 'node:child_process';
import { expect } from 'chai';
import { COMPILER_FLAGS } from '../../src/engine/threads/hasten-compiler.js';

describe('hastenCompiler', () => {
  it('names only flags that this release of V8 has, since it prints an error for any other', function () {
    const flags = COMPILER_FLAGS[parseInt(process.versions.node)];
    if (flags === undefined) this.skip();
    const options = execFileSync(process.execPath, ['--v8-options'], { encoding: 'utf8' });
    for (const flag of flags) expect(options).to.include(`default: ${flag.split('=')[0]}=`);
  });
});
