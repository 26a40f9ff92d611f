import { symlinkSync, writeFileSync, readdirSync } from 'node:fs';
import { expect } from 'chai';
import { makeJob, temporaryFolder } from '../support/index.js';
import { EngineClient } from './engine-client.js';
import { JOB, startEngine } from './start-engine.js';

describe("the engine's guards", () => {
  it('want a login everywhere, take a proof once, slow down guesses and refuse other sites', async () => {
    const { client, run } = await startEngine(await makeJob());
    for (const path of ['/', '/metrics', '/nothing', '/engine/static/console.js', `${JOB}/jobdir/seeds.txt`])
      expect((await client.bare('GET', path)).status, path).to.equal(401);

    const authorization = await client.authorization('GET', JOB);
    expect((await client.bare('GET', '/engine', { authorization })).status).to.equal(401);
    expect((await client.bare('GET', JOB, { authorization })).status).to.equal(200);
    expect((await client.bare('GET', JOB, { authorization })).status).to.equal(401);

    for (const headers of [{ origin: 'https://other.test' }, { 'sec-fetch-site': 'same-site' }])
      expect((await client.post(JOB, { action: 'delete' }, headers)).status).to.equal(403);
    const huge = { 'content-type': 'application/json', 'content-length': 60_000_000, connection: 'close' };
    expect((await client.send('POST', `${JOB}/check`, huge)).status).to.equal(413);

    const [guesser, began] = [new EngineClient(client.port, 'admin:guess'), Date.now()];
    const answers = await Promise.all([1, 2].map(() => guesser.send('GET', JOB)));
    expect(answers.map(({ status }) => status)).to.eql([401, 401]);
    expect(Date.now() - began).to.be.at.least(1990);
    expect(run.result.output)
      .to.contain('A login from 127.0.0.1 failed')
      .and.not.match(/horse|guess/);
  });

  it('keep file routes inside job folders and configured paths, and render no file', async () => {
    const [secrets, configured] = [temporaryFolder(), temporaryFolder()];
    for (const folder of [secrets, configured]) writeFileSync(`${folder}/file.txt`, 'text');
    const job = await makeJob({
      settings: { 'loggerModule.path': configured },
      files: { '<img>.html': '<script></script>' },
    });
    symlinkSync(secrets, job.path('link'));
    const { client, act } = await startEngine(job, ['--web-auth', 'digest']);
    await act('build');

    const outside = [
      `/engine/anypath${secrets}`,
      `${JOB}/jobdir/link`,
      `${JOB}/jobdir/..%2F..%2F${secrets.split('/').at(-1)}`,
    ];
    for (const path of outside) {
      for (const [method, name] of [
        ['GET', 'file.txt'],
        ['DELETE', 'file.txt'],
        ['PUT', 'new/file.txt'],
      ])
        expect((await client.send(method, `${path}/${name}`)).status, `${method} ${path}`).to.equal(403);
    }
    expect(readdirSync(secrets)).to.eql(['file.txt']);
    expect((await client.send('GET', '/engine/jobsdir/adhoc.pem')).status).to.equal(403);
    expect(await client.send('GET', `/engine/anypath${configured}/file.txt`, { range: 'bytes=-3' })).to.include({
      status: 206,
      text: 'ext',
    });
    expect((await client.send('HEAD', `/engine/anypath${configured}/file.txt`)).headers['content-length']).to.equal(
      '4',
    );
    expect((await client.send('GET', `${JOB}/jobdir/%3Cimg%3E.html`)).headers).to.include({
      'content-type': 'application/octet-stream',
      'content-disposition': 'attachment',
    });
    expect((await client.send('GET', `${JOB}/jobdir/`)).text)
      .to.contain('&lt;img&gt;.html')
      .and.not.contain('<img');
  });
});
