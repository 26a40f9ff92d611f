import { readdirSync, readFileSync, symlinkSync, writeFileSync, mkdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { expect } from 'chai';
import { closeWarcs } from '../../src/cluster/close-warcs.js';
import { usualStoreOf } from '../../src/engine/index.js';
import { temporaryFolder } from '../support/contexts.js';

const RECORD =
  'WARC/1.0\r\nWARC-Type: resource\r\nWARC-Record-ID: <urn:uuid:1>\r\nWARC-Date: 2020-01-01T00:00:00Z\r\n' +
  'Content-Length: 1\r\n\r\nx\r\n\r\n';

describe('closing the WARCs of a lost node', () => {
  it('closes the sound ones, and names each that it leaves once', async () => {
    const job = temporaryFolder();
    const launch = join(job, '20200101000000');
    mkdirSync(launch);
    symlinkSync(launch, join(job, 'latest'));
    writeFileSync(join(launch, 'a.warc.open'), `${RECORD}damage\r\n${RECORD}`);
    writeFileSync(join(launch, 'b.arc.gz.open'), 'an ARC');
    writeFileSync(join(launch, 'c.warc.open'), RECORD + RECORD.slice(0, 20));

    const done: string[] = [];
    let faults = '';
    try {
      for await (const line of closeWarcs([job])) done.push(line);
    } catch (error) {
      faults = (error as Error).message;
    }
    expect(readdirSync(launch).sort()).to.deep.equal(['a.warc.open', 'b.arc.gz.open', 'c.warc']);
    expect(done.join('\n')).to.match(/^.*c\.warc: closed, without the 20 bytes of a torn record$/);
    expect(faults).to.match(/^.*a\.warc\.open.*no torn end.*\n.*b\.arc\.gz\.open is an ARC.*$/);
  });

  it('is not held up by a link to a file, or to nothing', async () => {
    const folder = temporaryFolder();
    symlinkSync('nowhere', join(folder, 'a.warc.open'));
    symlinkSync('c.warc.open', join(folder, 'b.warc.open'));
    writeFileSync(join(folder, 'c.warc.open'), RECORD);
    const done: string[] = [];
    for await (const line of closeWarcs([folder])) done.push(line);
    expect(done).to.eql([`${join(folder, 'c.warc')}: closed`]);
  });

  for (const target of ['warcs', 'warcs/a.warc.open']) {
    it(`refuses a link to ${target} of a job that has its state`, async () => {
      const [job, elsewhere] = [temporaryFolder(), temporaryFolder()];
      for (const folder of [usualStoreOf(job), join(job, 'warcs')]) mkdirSync(folder, { recursive: true });
      const [file, content] = [join(job, 'warcs/a.warc.open'), RECORD + RECORD.slice(0, 20)];
      writeFileSync(file, content);
      const link = join(elsewhere, basename(target));
      symlinkSync(join(job, target), link);
      const fault = await closeWarcs([link])[Symbol.asyncIterator]().next().catch(String);
      expect(fault).to.include('still has its state');
      expect(readFileSync(file, 'utf8')).to.equal(content);
    });
  }
});
