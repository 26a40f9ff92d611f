// For a longer search: FUZZ_SEED=7 FUZZ_SCALE=100 npx mocha test/fuzz/parsers.test.ts
import { Mutator } from './mutator.js';
import { targets } from './targets.js';

const seed = Number(process.env.FUZZ_SEED ?? 1);
const scale = Number(process.env.FUZZ_SCALE ?? 1);

describe('mutated input', () => {
  for (const [name, target] of Object.entries(targets)) {
    it(`${name} are read, or refused with the parser's own error`, async () => {
      const mutator = new Mutator(target, seed);
      for (let run = 0; run < target.runs * scale; run++) {
        const input = mutator.next();
        try {
          await target.feed(input);
        } catch (cause) {
          throw new Error(`${JSON.stringify(input)} gave ${cause}`, { cause });
        }
      }
    }).timeout(20_000 * scale);
  }
});
