import { chownSync, linkSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { replaceFile } from '../../src/crawl/index.js';
import { temporaryFolder } from '../support/contexts.js';

describe('replaceFile', () => {
  let folder, path;
  const replace = () => replaceFile(path, () => ['new']);
  beforeEach(() => writeFileSync((path = join((folder = temporaryFolder()), 'a')), 'old', { mode: 0o600 }));

  it('keeps the owner and the mode, and leaves other files alone', async () => {
    if (process.getuid() === 0) chownSync(path, 1234, 1234);
    writeFileSync(`${path}.new`, '');
    const { uid, gid, mode } = statSync(path);
    await replace();
    expect(statSync(path)).to.include({ uid, gid, mode });
    expect([readFileSync(path, 'utf8'), readdirSync(folder)]).to.eql(['new', ['a', 'a.new']]);
  });

  it('reaches every name of a file with hard links', async () => {
    linkSync(path, join(folder, 'b'));
    await replace();
    expect(readFileSync(join(folder, 'b'), 'utf8')).to.equal('new');
  });
});
