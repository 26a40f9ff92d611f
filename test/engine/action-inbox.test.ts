import { writeFileSync } from 'node:fs';
import { expect } from 'chai';
import { ActionInbox } from '../../src/engine/import/action-inbox.js';
import { temporaryFolder } from '../support/contexts.js';

describe('the inbox of action files', () => {
  it('raises one alert for a name that is not in UTF-8', function () {
    if (process.platform !== 'linux') return this.skip();
    const [folder, logged] = [temporaryFolder(), []];
    for (const charset of ['latin1', 'utf8']) writeFileSync(Buffer.from(`${folder}/bücher.seeds`, charset), '');
    const inbox = new ActionInbox(folder, (_level, message) => logged.push(message));
    for (let look = 0; look < 2; look++) expect(inbox.readableFiles()).to.eql([`${folder}/bücher.seeds`]);
    expect(logged).to.eql([
      `${folder}/b\ufffdcher.seeds is passed over until it can be used: its name is not in UTF-8`,
    ]);
  });
});
