import { expect } from 'chai';
import { runScript } from '../support/run-script.js';

describe('hastenCompiler', () => {
  it('has V8 optimize a function after fewer calls on Node 20 and 22, and prints nothing', () => {
    const [before, after] = runScript(
      ['--allow-natives-syntax', '--no-concurrent-recompilation', '--no-turbo-inlining'],
      `import { hastenCompiler } from './src/engine/threads/hasten-compiler.ts';
      const isOptimized = new Function('code', 'return %ActiveTierIsTurbofan(code)');
      function callsUntilOptimized(body) {
        const code = new Function('n', body);
        let calls = 0;
        while (!isOptimized(code) && calls < 1e6) code(calls++);
        return calls;
      }
      const before = callsUntilOptimized('return n + 1');
      hastenCompiler();
      console.log(JSON.stringify([before, callsUntilOptimized('return n + 2')]));`,
    );
    if ([20, 22].includes(parseInt(process.versions.node))) expect(after).to.be.below(before / 2);
    else expect(after).to.be.closeTo(before, before / 10);
  });
});
