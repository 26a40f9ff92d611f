import { chmodSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, utimesSync, writeFileSync } from 'node:fs';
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

  it('moves a stuck file whose mode was changed, and does not take it for new', async () => {
    const folder = temporaryFolder();
    const file = `${folder}/a.force`;
    for (const path of [file, `${folder}/done`]) writeFileSync(path, '');
    const done = new DoneFolder(`${folder}/done`, () => {});
    expect(done.take(file, statSync(file))).to.eql({ fate: 'stuck', path: file });
    await sleep(30);
    chmodSync(file, 0o666);
    expect(done.isOwed(file)).to.equal(true);
    rmSync(`${folder}/done`);
    done.retryMoves();
    expect(readdirSync(`${folder}/done`).join()).to.match(/^\d{17}\.a\.force$/);
  });

  it('keeps the output that it could not write until the script can be moved', () => {
    const folder = temporaryFolder();
    const file = `${folder}/a.js`;
    writeFileSync(file, '');
    const target = `${folder}/done/19700101000000000.a.js`;
    for (const path of [target, `${target}.out`]) mkdirSync(path, { recursive: true });
    const logged = [];
    const done = new DoneFolder(
      `${folder}/done`,
      (_level, message) => logged.push(message),
      () => 0,
    );
    done.take(file, statSync(file), { out: 'printed' });
    done.retryMoves();
    rmSync(`${folder}/done`, { recursive: true });
    done.retryMoves();
    expect([readFileSync(`${target}.out`, 'utf8'), readFileSync(target, 'utf8')]).to.eql(['printed', '']);
    expect(logged).to.have.length(1);
  });

  it("writes the output of a script's earlier version before it moves the later one", () => {
    const folder = temporaryFolder();
    const [file, kept] = [`${folder}/a.js`, `${folder}/kept`];
    // With `done` in the way too, the warning about the link marks the moment of the move.
    for (const path of [kept, `${folder}/done`]) writeFileSync(path, '');
    let [clock, keptAtMove] = [0, []];
    const done = new DoneFolder(
      kept,
      (_level, message) => message.startsWith('Could not link') && (keptAtMove = readdirSync(kept).sort()),
      () => clock++,
    );
    for (const version of ['early', 'later version']) {
      writeFileSync(file, version);
      done.take(file, statSync(file), { out: version });
    }
    rmSync(kept);
    done.retryMoves();
    expect(keptAtMove.map((name) => name.slice(16))).to.eql(['0.a.js.out', '1.a.js', '1.a.js.out']);
  });

  for (const isRepaired of [true, false]) {
    it(`${isRepaired ? 'writes' : 'tells at the end of the loss of'} the output of a stuck script that was removed`, () => {
      const [folder, logged] = [temporaryFolder(), []];
      const file = `${folder}/a.js`;
      for (const path of [file, `${folder}/done`]) writeFileSync(path, '');
      const done = new DoneFolder(
        `${folder}/done`,
        (_level, message) => logged.push(message),
        () => 0,
      );
      done.take(file, statSync(file), { out: 'printed' });
      rmSync(file);
      done.retryMoves();
      if (isRepaired) rmSync(`${folder}/done`);
      done.finish();
      const output = `${folder}/done/19700101000000000.a.js.out`;
      if (isRepaired) expect([readFileSync(output, 'utf8'), logged.length]).to.eql(['printed', 1]);
      else expect(logged[1]).to.contain(`Could not write ${output}`);
    });
  }
});
