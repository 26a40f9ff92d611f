import { expect } from 'chai';
import { fetchedUri } from '../support/contexts.js';
import { chainOf, MemoryLog, processAll, targetsOf } from './run-chain.js';

const PAGE = 'http://a.test/page';
const printing = (value) => `console.log(${JSON.stringify(JSON.stringify(value))})`;

/** `code` is JavaScript that plays yt-dlp. */
function extractorWith(code, settings = {}) {
  const log = new MemoryLog();
  const processArguments = [process.execPath, '-e', code];
  const [extractor] = chainOf([['ExtractorYoutubeDL', { processArguments, ...settings }]], { log });
  const visit = (uri = fetchedUri(PAGE, 'page')) => processAll([extractor], uri);
  return { extractor, log, visit };
}

describe('ExtractorYoutubeDL', () => {
  const playlist = {
    entries: [
      { format_id: '1-sr', url: 'http://v.test/1.mp4' },
      { url: '2.mp4', formats: [{ url: 'http://v.test/other.mp4' }], webpage_url: 'http://v.test/watch' },
    ],
  };

  it('follows the videos and their pages, and archives the answer', async () => {
    const { extractor, log, visit } = extractorWith(printing(playlist));
    const page = await visit();
    const links = page.visit.outlinks.all.map((link) => [link.uri.href, link.hopPath, ...link.visit.annotations]);
    expect(links).to.eql([
      ['http://v.test/1.mp4', 'E', 'youtube-dl:1/2'],
      ['http://a.test/2.mp4', 'E', 'youtube-dl:2/2'],
      ['http://v.test/watch', 'L'],
    ]);
    expect(log.lines).to.eql([`- - - - - - youtube-dl:2 null 20200101000000000 ${PAGE} -`]);
    const record = extractor.recordBuilder.build(page, 'urn:uuid:1');
    expect([record.targetUri, JSON.parse(record.block)]).to.eql([`youtube-dl:${PAGE}`, playlist]);
  });

  it('skips upscaled videos when asked to', async () => {
    const page = await extractorWith(printing(playlist), { skipSuperResolution: true }).visit();
    expect(targetsOf(page)).to.eql(['http://a.test/2.mp4', 'http://v.test/watch']);
  });

  it('logs a fetched video with the page that shows it', async () => {
    const { log, visit } = extractorWith(printing({ url: 'http://v.test/1.mp4' }));
    const [link] = (await visit()).visit.outlinks.all;
    const video = Object.assign(fetchedUri(link.uri.href, 'film', { type: 'video/mp4' }), { data: link.data });
    video.visit.annotate(link.visit.annotations[0]);
    await visit(video);
    const capture = 'null 20200101000000000';
    expect(log.lines[1]).to.equal(`200 4 video/mp4 ${capture} ${link.uri.href} youtube-dl:1/1 ${capture} ${PAGE} -`);
  });

  it('passes the address as one argument, untouched by a shell', async () => {
    const echo = 'console.log(JSON.stringify({ url: "/video", given: process.argv.slice(1) }))';
    const { extractor, visit } = extractorWith(echo);
    const page = await visit(fetchedUri("http://a.test/?a=$(echo b);'c' --version&d=*", 'page'));
    expect(JSON.parse(extractor.recordBuilder.build(page).block).given).to.eql([page.uri.href]);
    expect(page.uri.href).to.include("$(echo%20b);'c'%20--version");
  });

  it('asks only about pages that were fetched with status 200', async () => {
    const { visit } = extractorWith(printing(playlist));
    for (const reply of [{ status: 404 }, { type: 'image/png' }]) {
      expect(targetsOf(await visit(fetchedUri(PAGE, 'page', reply)))).to.eql([]);
    }
  });

  it('keeps the videos before a break in the answer', async () => {
    const { visit } = extractorWith(`process.stdout.write('{"entries":[{"url":"/1.mp4"},{"url":"/2')`);
    expect(targetsOf(await visit())).to.eql(['http://a.test/1.mp4']);
  });

  it('ends a program that hangs, and says so', async () => {
    const page = await extractorWith('setInterval(() => {}, 1000)', { timeoutSeconds: 1 }).visit();
    expect(page.visit.annotations).to.eql(['ydlFailed']);
    expect(page.visit.nonFatalFailures[0].message).to.include('ran for more than 1 seconds');
  });

  it("ends the program when its node's lease lapses", async () => {
    const { extractor, visit } = extractorWith('setInterval(() => {}, 1000)');
    extractor.startOnWorker({ leaseSignal: () => AbortSignal.timeout(50) });
    expect((await visit()).visit.nonFatalFailures[0].message).to.include('was stopped');
  });

  it('names a missing program before the launch', () => {
    const problems = [];
    const { extractor } = extractorWith('', { processArguments: ['no-such-program'] });
    extractor.checkBeforeLaunch((message) => problems.push(message));
    expect(problems.join()).to.include('"no-such-program" was not found');
  });
});
