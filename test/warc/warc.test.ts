import { createHash } from 'node:crypto';
import { statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { gunzipSync, gzipSync } from 'node:zlib';
import { expect } from 'chai';
import fc from 'fast-check';
import { readWarc, RecordEncoder, WarcError, warcField } from '../../src/warc/index.js';
import { temporaryFolder } from '../support/contexts.js';
import { recordsIn } from './independent-reader.js';

const record = (block, more = {}) => ({
  type: 'resource',
  id: 'urn:uuid:1',
  targetUri: 'http://a.test/',
  date: 0,
  headers: [],
  contentType: 'text/plain',
  block,
  ...more,
});
const plain = new RecordEncoder(undefined);
const noise = (size) => createHash('shake128', { outputLength: size }).digest();

function fileOf(...pieces) {
  const path = join(temporaryFolder(), 'test.warc');
  writeFileSync(path, Buffer.concat(pieces));
  return path;
}

async function readAll(path) {
  const records = [];
  for await (const stored of readWarc(path)) {
    const pieces = [];
    for await (const piece of stored.block()) pieces.push(piece);
    records.push({ ...stored, block: Buffer.concat(pieces) });
  }
  return records;
}
const faultOf = (...pieces) =>
  readAll(fileOf(...pieces)).then(
    () => undefined,
    (error) => error,
  );

describe('RecordEncoder', () => {
  it("writes headers in Heritrix's order", () => {
    expect(plain.encode(record('é', { headers: [['WARC-IP-Address', '192.0.2.1']] })).toString()).to.equal(
      'WARC/1.0\r\nWARC-Type: resource\r\nWARC-Target-URI: http://a.test/\r\nWARC-Date: 1970-01-01T00:00:00Z\r\n' +
        'WARC-IP-Address: 192.0.2.1\r\nWARC-Record-ID: <urn:uuid:1>\r\nContent-Type: text/plain\r\nContent-Length: 2\r\n\r\né\r\n\r\n',
    );
    expect(plain.encode(record('')).toString()).not.to.include('Content-Type');
  });

  it('lets no value break its line', () => {
    const text = fc.string({ unit: fc.constantFrom(...'\r\n\0\x85\u2028 a:') });
    fc.assert(
      fc.property(text, (value) => {
        const bytes = plain.encode(
          record('x', { targetUri: `a${value}`, contentType: value, headers: [[`X${value}`, value]] }),
        );
        expect(bytes.toString().split(/\r\n|[\r\n\0\x85\u2028]/)).to.have.length(12);
      }),
      { seed: 17 },
    );
  });

  it('makes a gzip member of each record at every level, and leaves earlier ones intact', () => {
    const records = [0, 10, 200_000, 100_000, 900_000, 5, 3_000_000].flatMap((size) => [
      record(noise(size)),
      record('ab'.repeat(size / 2)),
    ]);
    for (const level of [0, 1, 6, 9]) {
      const encoder = new RecordEncoder(level);
      const members = records.map((each) => encoder.encode(each));
      members.forEach((member, i) => expect(gunzipSync(member).equals(plain.encode(records[i]))).to.be.true);
      expect(members.at(-1).length > 3_000_000).to.equal(level === 0);
    }
  });

  for (const level of [6, 9, undefined]) {
    it(`streams large records at level ${level}`, async () => {
      const piece = noise(300_000);
      const block = { size: piece.length * 5, pieces: () => Array(5).fill(piece) };
      const sizes = [];
      const path = fileOf(
        await buffer(new RecordEncoder(level).encodeInPieces([record(block), record('next')], sizes)),
      );
      expect([sizes.length, sizes[0] + sizes[1]]).to.eql([2, statSync(path).size]);
      for (const [first, second] of [await recordsIn(path), await readAll(path)]) {
        expect(first.block.equals(Buffer.concat(block.pieces()))).to.be.true;
        expect(second.block.toString()).to.equal('next');
      }
    });
  }

  for (const level of [6, 9])
    it(`passes on a failure to read a large block at level ${level}`, async () => {
      const block = {
        size: 1,
        pieces: () => {
          throw new Error('unreadable');
        },
      };
      const encoding = buffer(new RecordEncoder(level).encodeInPieces([record('a'), record(block)]));
      expect(await encoding.catch((error) => error.message)).to.equal('unreadable');
    });
});

describe('warcField', () => {
  it('folds line breaks and drops an entry with a control character', () => {
    expect(warcField('a', 'b\r\n  c\nd')).to.equal('a: b\r\n c\r\n d\r\n');
    expect(warcField('a', 'b\0')).to.equal('');
  });
});

describe('readWarc', () => {
  for (const level of [6, undefined]) {
    const encoder = new RecordEncoder(level);
    const [first, second] = ['one', 'two'].map((text) => encoder.encode(record(text)));

    it(`gives offsets and skips unread blocks at level ${level}`, async () => {
      const large = encoder.encode(record(Buffer.alloc(900_000)));
      const seen = [];
      for await (const stored of readWarc(fileOf(first, large, second)))
        seen.push([stored.offset, stored.header('content-length')]);
      expect(seen).to.deep.equal([
        [0, '3'],
        [first.length, '900000'],
        [first.length + large.length, '3'],
      ]);
    });

    it(`finds a tear at any byte at level ${level}`, async function () {
      this.timeout(20_000);
      for (let end = 1; end < second.length; end++) {
        expect(await faultOf(first, second.subarray(0, end)), `at ${end}`).to.include({
          code: 'WARC_TORN',
          offset: first.length,
        });
      }
    });
  }

  it('reads folded headers, and several records in one member', async () => {
    const text = plain.encode(record('x')).toString().replace('text/plain', 'text/plain;\r\n\ta=b');
    const records = await readAll(fileOf(gzipSync(text + text)));
    expect(records.map(({ header }) => header('Content-Type'))).to.deep.equal(Array(2).fill('text/plain; a=b'));
  });

  it('names what is malformed', async () => {
    const text = plain.encode(record('block')).toString();
    for (const [bad, cause] of [
      ['<html>and so on', 'version line'],
      [text.replace('Length: 5', 'Length: 4'), 'does not end where'],
      [text.replace('Length: 5', 'Length: -5'), 'no number'],
      [text.replace('WARC-Date', 'Date'), 'no WARC-Date'],
      [text.replace('WARC-Date: ', 'when '), 'without a name'],
      [`WARC/1.0\r\nA: ${'a'.repeat(2 ** 21)}`, '1 MiB'],
    ]) {
      expect((await faultOf(Buffer.from(bad))).message).to.include(cause);
    }
  });

  it('notices any damaged byte of compressed data', async function () {
    this.timeout(20_000);
    const member = gzipSync(plain.encode(record('block')));
    for (let at = 10; at < member.length; at++) {
      const damaged = Buffer.from(member);
      damaged[at] ^= 0x81;
      expect(await faultOf(damaged), `at ${at}`).to.be.instanceOf(WarcError);
    }
  });
});
