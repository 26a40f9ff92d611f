import { execFileSync } from 'node:child_process';
import {
  chmodSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  realpathSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { dirname } from 'node:path';
import { expect } from 'chai';
import { copyInputs } from '../../src/web/jobs/copy-inputs.js';
import { temporaryFolder } from '../support/contexts.js';

describe("copying a job's inputs", () => {
  let job, copy;
  const run = () => copyInputs(`${job}/crawler-beans.cxml`, copy, false);
  const refusal = () => run().catch(({ message }) => message);

  beforeEach(() => {
    [job, copy] = [`${temporaryFolder()}/Bücher`, `${realpathSync(temporaryFolder())}/Kopie für 語`];
    for (const folder of ['resources', 'plugins/lib', 'plugins/node_modules', 'warcs'])
      mkdirSync(`${job}/${folder}`, { recursive: true });
    for (const file of ['crawler-beans.cxml', 'job.log', 'job.log.1', 'job.logins.txt'])
      writeFileSync(`${job}/${file}`, file);
  });

  it('takes inputs alone, and nothing for a link that leads nowhere', async () => {
    for (const [target, link] of [
      ['missing', 'seeds.txt'],
      ['loop', 'loop'],
      ['missing', 'resources/list.txt'],
    ])
      symlinkSync(target, `${job}/${link}`);
    await run();
    expect(readdirSync(copy)).to.have.members(['crawler-beans.cxml', 'job.logins.txt', 'plugins', 'resources']);
    expect(readdirSync(`${copy}/resources`)).to.eql([]);
  });

  it('keeps a link among plug-ins within the copy, and one to a package elsewhere on that package', async () => {
    const elsewhere = realpathSync(temporaryFolder());
    symlinkSync('../lib', `${job}/plugins/node_modules/own`);
    symlinkSync(elsewhere, `${job}/plugins/node_modules/other`);
    await run();
    const targets = ['own', 'other'].map((name) => readlinkSync(`${copy}/plugins/node_modules/${name}`));
    expect(targets).to.eql(['../lib', elsewhere]);
  });

  it("keeps the steps of a plug-in's link to a package elsewhere", async () => {
    const elsewhere = realpathSync(temporaryFolder());
    mkdirSync(`${elsewhere}/v1`);
    symlinkSync('v1', `${elsewhere}/current`);
    symlinkSync(`${elsewhere}/current`, `${job}/plugins/node_modules/other`);
    symlinkSync('other', `${job}/plugins/node_modules/alias`);
    await run();
    const targets = ['other', 'alias'].map((name) => readlinkSync(`${copy}/plugins/node_modules/${name}`));
    expect(targets).to.eql([`${elsewhere}/current`, 'other']);
  });

  it('makes an empty file of a link to the null device', async () => {
    symlinkSync('/dev/null', `${job}/excluded.txt`);
    await run();
    expect(lstatSync(`${copy}/excluded.txt`).isFile()).to.equal(true);
    expect(readFileSync(`${copy}/excluded.txt`, 'utf8')).to.equal('');
  });

  it('passes over a link to where the engine may not go', async () => {
    const closed = temporaryFolder();
    symlinkSync(`${closed}/warcs`, `${job}/old-warcs`);
    chmodSync(closed, 0);
    // Root may go anywhere.
    const isRoot = process.geteuid() === 0;
    for (const folder of [job, copy]) chmodSync(dirname(folder), 0o777);
    chmodSync(dirname(closed), 0o711);
    if (isRoot) process.seteuid(65534);
    try {
      await run();
    } finally {
      if (isRoot) process.seteuid(0);
      chmodSync(closed, 0o700);
    }
    expect(readdirSync(copy)).to.have.members(['crawler-beans.cxml', 'job.logins.txt', 'plugins', 'resources']);
  });

  it("keeps a team's right to add to a folder", async () => {
    chmodSync(`${job}/resources`, 0o2775);
    await run();
    expect(statSync(`${copy}/resources`).mode & 0o7777).to.equal(0o2775);
  });

  for (const [kind, target] of Object.entries({ itself: () => '.', 'the job': () => '..', 'the copy': () => copy })) {
    it(`refuses a folder with a link to ${kind}`, async () => {
      symlinkSync(target(), `${job}/resources/round`);
      expect(await refusal()).to.equal(
        `${job}/resources/round cannot be copied: it leads to a folder that holds it or the copy.`,
      );
    });
  }

  it('names the input that it cannot copy', async () => {
    execFileSync('mkfifo', [`${job}/resources/pipe`]);
    expect(await refusal()).to.equal(`${job}/resources/pipe cannot be copied: it is neither a file nor a folder.`);
  });

  it('takes names that are not in UTF-8', async function () {
    if (process.platform !== 'linux') return this.skip();
    const within = (folder) => Buffer.concat([Buffer.from(folder), Buffer.from('/b\xfccher.txt', 'latin1')]);
    for (const folder of ['', '/resources']) writeFileSync(within(job + folder), 'list');
    await run();
    expect(['', '/resources'].map((folder) => readFileSync(within(copy + folder), 'utf8'))).to.eql(['list', 'list']);
  });

  it('lets the owner edit the copy of what was read-only', async () => {
    const names = ['crawler-beans.cxml', 'resources'];
    for (const name of names) chmodSync(`${job}/${name}`, 0o500);
    await run();
    expect(names.map((name) => statSync(`${copy}/${name}`).mode & 0o777)).to.eql([0o700, 0o700]);
  });
});
