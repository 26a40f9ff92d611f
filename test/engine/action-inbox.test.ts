import { writeFileSync } from 'node:fs';
import { expect } from 'chai';
import { ActionInbox } from '../../src/engine/import/action-inbox.js';
import { temporaryFolder } from '../support/contexts.js';

describe('the inbox of action files', () => {
  it('raises one alert for each name that is not in UTF-8', function () {
    if (process.platform !== 'linux') return this.skip();
    const [folder, logged] = [temporaryFolder(), []];
    for (const charset of ['latin1', 'utf8']) writeFileSync(Buffer.from(`${folder}/bücher.seeds`, charset), '');
    writeFileSync(Buffer.from(`${folder}/bächer.seeds`, 'latin1'), '');
    const inbox = new ActionInbox(folder, (_level, message) => logged.push(message));
    for (let look = 0; look < 2; look++) expect(inbox.readableFiles()).to.eql([`${folder}/bücher.seeds`]);
    expect(logged).to.have.members(
      ['e4', 'fc'].map(
        (byte) => `${folder}/b\\x${byte}cher.seeds is passed over until it can be used: its name is not in UTF-8`,
      ),
    );
  });

  it("raises one alert for each cause of a file's faults", () => {
    const [folder, logged] = [temporaryFolder(), []];
    writeFileSync(`${folder}/a.seeds`, '');
    const inbox = new ActionInbox(folder, (_level, message) => logged.push(message.split(': ')[1]));
    for (const [at, code] of ['EACCES', 'EACCES', 'ENOSPC', 'EACCES'].entries()) {
      const [file] = inbox.readableFiles();
      inbox.passOver(file, Object.assign(new Error(`${code} draft-${at}`), { code, syscall: 'open' }));
    }
    expect(logged).to.eql(['EACCES draft-0', 'ENOSPC draft-2']);
  });
});
