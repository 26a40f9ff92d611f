import { readdirSync, rmSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect } from 'chai';
import { DoneFolder } from '../../src/engine/import/done-folder.js';
import { temporaryFolder } from '../support/contexts.js';

describe('the folder for done action files', () => {
  it('takes a copy with the same size and date for a new file', async () => {
    const folder = temporaryFolder();
    const file = `${folder}/a.force`;
    const drop = () => (writeFileSync(file, 'a.test\n'), utimesSync(file, 1, 1));
    writeFileSync(`${folder}/blocked`, '');
    const done = new DoneFolder(`${folder}/blocked`, () => {});
    drop();
    done.take(file, statSync(file));
    expect(done.isOwed(file)).to.equal(true);

    for (const name of ['blocked', 'a.force']) rmSync(`${folder}/${name}`);
    await sleep(30);
    drop();
    done.retryMoves();
    expect([done.isOwed(file), readdirSync(folder)]).to.eql([false, ['a.force']]);
  });
});
