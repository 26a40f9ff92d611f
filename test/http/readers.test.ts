import { expect } from 'chai';
import fc from 'fast-check';
import { ChunkReader, headerElements, HeadReader, HttpError, RequestHead } from '../../src/http/index.js';

const SEEDED = { seed: 1, numRuns: 1000 };
const soupOf = (...words) => fc.array(fc.constantFrom(...words), { maxLength: 30 }).map((parts) => parts.join(''));

function* piecesOf(text, size) {
  for (let at = 0; at < text.length; at += size) yield Buffer.from(text.slice(at, at + size), 'latin1');
}

function readHead(text, size) {
  const reader = new HeadReader();
  try {
    for (const piece of piecesOf(text, size)) reader.read(piece);
    reader.end('server');
    return [reader.head.status, [...reader.head.headers], reader.size, reader.firstBlankLineEnd];
  } catch (error) {
    if (error instanceof HttpError) return error.message;
    throw error;
  }
}

describe('HTTP readers and writers', () => {
  it('read a head alike however it is split', () => {
    const soup = soupOf(
      'HTTP/1.1 200 OK\r\n',
      'HTTP/1.0 100 \n',
      'A: b\r\n',
      '\r\n',
      '\n',
      '\r',
      ' ',
      ':',
      '\xff',
      '\0',
    );
    const property = fc.property(soup, fc.integer({ min: 1, max: 7 }), (text, size) => {
      expect(readHead(text, size)).to.deep.equal(readHead(text, 1000));
    });
    fc.assert(property, SEEDED);
  });

  it('give back the data of chunks however they are split', () => {
    const property = fc.property(
      fc.array(soupOf('a', '\r\n', '0').filter(Boolean)),
      fc.integer({ min: 1, max: 9 }),
      (chunks, size) => {
        const body = [...chunks, ''].map((chunk) => `${chunk.length.toString(16)}\r\n${chunk}\r\n`).join('');
        const reader = new ChunkReader();
        let data = '';
        for (const piece of piecesOf(body, size))
          reader.read(piece, (start, end) => (data += piece.subarray(start, end)));
        expect([data, reader.isDone]).to.deep.equal([chunks.join(''), true]);
      },
    );
    fc.assert(property, SEEDED);
  });

  it('let no text add a line to a request', () => {
    const text = soupOf('a', '\r', '\n', '\u010a', '\u010d', '\x85', '\0');
    const property = fc.property(text, text, text, (target, name, value) => {
      const head = new RequestHead('GET', target, true);
      head.add(name, value);
      expect(
        head
          .toBytes()
          .toString('latin1')
          .match(/[\r\n]/g),
      ).to.have.length(6);
    });
    fc.assert(property, SEEDED);
  });

  it('split a value into elements with parameters', () => {
    expect(headerElements('a ; p = "x,\\"y" , , b=1')).to.deep.equal([
      { name: 'a', value: undefined, parameters: [{ name: 'p', value: 'x,"y' }] },
      { name: 'b', value: '1', parameters: [] },
    ]);
  });
});
