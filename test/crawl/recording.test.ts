import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect } from 'chai';
import { MAX_CONTENT_BYTES, Recording, ScratchError, Spool } from '../../src/crawl/index.js';
import { temporaryFolder } from '../support/contexts.js';

const recordingOf = (body, codings) => Object.assign(new Recording(Spool.of(Buffer.from(body))), codings);

describe('Spool', () => {
  it('remembers that its scratch file has failed', () => {
    const spool = new Spool(1, () => join(temporaryFolder(), 'absent', 'file'));
    expect(() => spool.append(Buffer.from('two'))).to.throw(ScratchError, 'ENOENT');
    expect(spool.failure).to.be.instanceOf(ScratchError);
  });
});

describe('Recording', () => {
  it('gives the start of a compression bomb', () => {
    const recording = recordingOf(gzipSync(Buffer.alloc(3 * MAX_CONTENT_BYTES, 'a'), { level: 1 }), {
      contentEncoding: 'gzip',
    });
    expect(recording.content().length).to.be.within(MAX_CONTENT_BYTES / 4, MAX_CONTENT_BYTES);
    expect(recording.contentCut).to.equal(true);
  });

  it('stops after 2,000 gzip members', () => {
    const recording = recordingOf(Buffer.concat(Array(3000).fill(gzipSync('a'))), { contentEncoding: 'gzip' });
    expect([recording.content().length, recording.contentCut]).to.deep.equal([2000, true]);
  });

  it('gives the start of a body that is too long', () => {
    const recording = recordingOf(Buffer.alloc(MAX_CONTENT_BYTES + 1));
    expect([recording.content().length, recording.contentCut]).to.deep.equal([MAX_CONTENT_BYTES, true]);
  });

  it('names the fault of content that cannot be read', () => {
    const broken = [
      recordingOf('1\r\na\r\nzz\r\n', { chunked: true }),
      recordingOf(gzipSync('text').subarray(0, -2), { contentEncoding: 'gzip' }),
    ];
    expect(broken.map((recording) => [recording.text(), recording.contentFailure.name])).to.deep.equal([
      ['', 'java.io.IOException'],
      ['', 'java.io.EOFException'],
    ]);
  });
});
