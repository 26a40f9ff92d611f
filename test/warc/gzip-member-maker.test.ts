import { readdirSync, readFileSync } from 'node:fs';
import { gunzipSync, gzipSync } from 'node:zlib';
import { expect } from 'chai';
import fc from 'fast-check';
import { GzipMemberMaker } from '../../src/warc/gzip-member-maker.js';

/** More of them: GZIP_CASES=200000 npx mocha test/warc/gzip-member-maker.test.ts */
const CASES = Number(process.env.GZIP_CASES ?? 1500);

function memberOf(bytes, level = 6) {
  const maker = new GzipMemberMaker(level);
  maker.input.set(bytes);
  return maker.compress(bytes.length);
}

const expectWhole = (bytes, level?) => expect(gunzipSync(memberOf(bytes, level)).equals(bytes)).to.be.true;

/** The higher the skew, the rarer the high bytes. */
function randomBytes(length, seed, skew = 1) {
  const bytes = Buffer.alloc(length);
  for (let at = 0, state = seed | 1; at < length; at++) {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    bytes[at] = 256 * ((state >>> 0) / 2 ** 32) ** skew;
  }
  return bytes;
}

/** Fresh bytes and copies of earlier ones, at the lengths and distances where the format changes. */
const edges = (...values) => fc.constantFrom(...values.flatMap((value) => [value - 1, value, value + 1]));
const stretch = fc.record({
  length: fc.oneof({ arbitrary: fc.nat(300), weight: 20 }, edges(258, 516), edges(16_384, 32_768, 65_536)),
  distance: fc.oneof(fc.constant(0), fc.nat(20), fc.nat(70_000), edges(32_768, 65_536)),
  seed: fc.integer(),
  skew: fc.constantFrom(1, 3, 40, 2000),
});
const text = fc.array(stretch, { maxLength: 40 }).map((stretches) => {
  const bytes = Buffer.alloc(
    Math.min(
      2 << 20,
      stretches.reduce((sum, { length }) => sum + length, 0),
    ),
  );
  let at = 0;
  for (const { length, distance, seed, skew } of stretches) {
    if (distance === 0 || distance > at) at += randomBytes(length, seed, skew).copy(bytes, at);
    else for (const end = Math.min(bytes.length, at + length); at < end; at++) bytes[at] = bytes[at - distance];
  }
  return bytes;
});

describe('GzipMemberMaker', () => {
  it('gives back, through zlib, whatever it was given', function () {
    this.timeout(0);
    fc.assert(
      fc.property(text, fc.integer({ min: 1, max: 6 }), (bytes, level) => void expectWhole(bytes, level)),
      { numRuns: CASES },
    );
  });

  it('does not match against what an earlier, longer record left behind', () => {
    for (let length = 600; length >= 0; length--) expectWhole(Buffer.alloc(length, 'abc'));
  });

  it('takes inputs as large as its buffer', () => {
    const { length } = new GzipMemberMaker(6).input;
    for (const bytes of [Buffer.alloc(length), randomBytes(length, 1), randomBytes(length, 1, 9)]) expectWhole(bytes);
  });

  it('limits the length of codes where counts grow like Fibonacci numbers', () => {
    const rare = [];
    for (let byte = 0, [count, next] = [1, 2]; byte < 12; byte++, [count, next] = [next, count + next]) {
      rare.push(...Array(count).fill(byte));
    }
    // Common bytes between the rare ones leave no repeats, and put six further levels above them.
    const bytes = randomBytes(16_000, 5).map((byte) => 128 | (byte & 31));
    rare.forEach((byte, at) => (bytes[at * 26] = byte));
    expectWhole(Buffer.from(bytes));
  });

  it('stores what cannot be compressed', () => {
    expect(memberOf(randomBytes(500_000, 3)).length).to.be.below(500_200);
  });

  it("stays within 3% of zlib's size at the default level, and grows at lower ones", () => {
    const pages = readdirSync('docs')
      .filter((name) => name.endsWith('.md'))
      .map((name) => readFileSync(`docs/${name}`));
    const total = (compress) => pages.reduce((sum, page) => sum + compress(page).length, 0);
    expect(total(memberOf) / total(gzipSync)).to.be.below(1.03);
    expect(total((page) => memberOf(page, 1))).to.be.above(total(memberOf));
  });

  it('streams members side by side, whatever the size of their pieces', () => {
    const sources = [0, 1 << 20, 3_500_000, 2 << 20].map((length, seed) => randomBytes(length, seed * 2, 5));
    const running = sources.map((bytes) => ({
      parts: [],
      stream: new GzipMemberMaker(6).stream([
        bytes.subarray(0, 7),
        bytes.subarray(7, 1_500_000),
        bytes.subarray(1_500_000),
      ]),
    }));
    for (let round = 0; round < 8; round++)
      for (const { parts, stream } of running) parts.push(stream.next().value ?? Buffer.alloc(0));
    running.forEach(({ parts }, at) => expect(gunzipSync(Buffer.concat(parts)).equals(sources[at])).to.be.true);
  });
});
