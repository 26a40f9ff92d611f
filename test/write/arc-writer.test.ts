import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { expect } from 'chai';
import { configure } from '../../src/container/index.js';
import { CrawlMetadata } from '../../src/crawl/index.js';
import { ArcWriterProcessor } from '../../src/write/arc/arc-writer-processor.js';
import { fetchedUri, mainContext } from '../support/contexts.js';
import { launchWriter } from './launch-writer.js';

const HEAD = 'HTTP/1.1 200 OK\r\nContent-Type: text/html; a=b\r\n\r\n';

function page(body = 'hello', url = 'http://a.test/') {
  const uri = fetchedUri(url, body, { type: 'text/html; a=b' });
  uri.visit.serverAddress = '127.0.0.1';
  return uri;
}

function launch(settings = {}, main = undefined) {
  const launched = launchWriter(settings, ArcWriterProcessor, main);
  const bytesOf = (name) => readFileSync(join(launched.directory, 'arcs', name));
  return { ...launched, bytesOf, names: () => launched.files('arcs') };
}

/** Each record as its line and its content, by the lengths that the lines give. */
function recordsOf(bytes) {
  const records = [];
  for (let text = (bytes[0] === 0x1f ? gunzipSync(bytes) : bytes).toString('latin1'); text.trim() !== '';) {
    const [head, line, length] = /^\n*(.* (\d+))\n/.exec(text);
    records.push([line, text.slice(head.length, head.length + Number(length))]);
    text = text.slice(head.length + Number(length));
  }
  return records;
}

describe('ARCWriterProcessor', () => {
  for (const compress of [true, false]) {
    it(`writes a description, then small and large records, ${compress ? 'compressed' : 'plain'}`, async () => {
      const metadataProvider = configure(new CrawlMetadata(), { description: '<é>' });
      const { writer, write, names, bytesOf } = launch({
        compress,
        metadataProvider,
        prefix: 'P',
        template: '${prefix}${serialno}',
      });
      const [small, large] = [page(), page('x'.repeat(2e6))];
      await write(small);
      await write(large);
      writer.stopOnMain();
      const name = compress ? 'P00000.arc.gz' : 'P00000.arc';
      expect([names(), small.visit.extraInfo]).to.deep.equal([[name], { arcFilename: name }]);
      const [description, first, second] = recordsOf(bytesOf(name));
      expect(description[0]).to.match(/^filedesc:\/\/P00000\.arc(\.open)? 0\.0\.0\.0 \d{14} text\/plain \d+$/);
      expect(description[1]).to.match(/^1 1 InternetArchive\n[^]*>&lt;&#233;&gt;<[^]*<\/arcmetadata>\n$/);
      expect(first).to.deep.equal(['http://a.test/ 127.0.0.1 20200101000000 text/html 54', `${HEAD}hello`]);
      expect(second[1]).to.have.length(HEAD.length + 2e6);
      expect(bytesOf(name).toString('latin1', 12, 14) === 'LX').to.equal(compress);
    });
  }

  it('starts a new file past maxFileSizeBytes, in each of the storePaths in turn', async () => {
    const { write, files } = launch({ maxFileSizeBytes: 10, storePaths: ['a', 'b'] });
    for (let count = 0; count < 3; count++) await write(page());
    expect([files('a').length, files('b').length]).to.deep.equal([2, 1]);
  });

  it('starts a new file at a checkpoint, unless told otherwise', async () => {
    for (const startNewFilesOnCheckpoint of [true, false]) {
      const { writer, write, names } = launch({ startNewFilesOnCheckpoint });
      await write(page());
      writer.checkpointOnMain();
      await write(page());
      expect(names()).to.have.length(startNewFilesOnCheckpoint ? 2 : 1);
    }
  });

  it('continues its open file on resume', async () => {
    const main = mainContext();
    const { write, directory } = launch({}, main);
    await write(page());
    main.state.stage();
    const resumed = launch({ directory }, mainContext({ store: main.state.store, resumed: true }));
    await resumed.write(page());
    expect(resumed.names().map((name) => recordsOf(resumed.bytesOf(name)).length)).to.deep.equal([3]);
  });

  it('ends the chain from maxTotalBytesToWrite on', async () => {
    const { write } = launch({ maxTotalBytesToWrite: 1000, compress: false });
    expect([await write(page()), await write(page())]).to.deep.equal([undefined, 'finish']);
  });

  it('says why it writes nothing', async () => {
    const { write, names } = launch({ skipIdenticalDigests: true });
    const uris = [page(), page('x', 'whois:a.test'), page('x', 'gopher://a.test/')];
    uris[0].visit.revisit = { kind: 'identicalDigest' };
    uris[0].visit.fetchHistory = [{}, { writeTag: 'old.arc' }];
    for (const uri of uris) await write(uri);
    expect(uris.flatMap(({ visit }) => visit.annotations)).to.deep.equal(
      ['identicalDigest', 'status', 'scheme'].map((why) => `unwritten:${why}`),
    );
    expect([names(), uris[0].visit.fetchHistory[0].writeTag]).to.deep.equal([[], 'old.arc']);
  });
});
