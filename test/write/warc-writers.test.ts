import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { configure } from '../../src/container/index.js';
import {
  CrawlMetadata,
  DecideRule,
  FTP_CONTROL_CONVERSATION,
  FTP_FETCH_STATUS,
  WARC_RESPONSE_HEADERS,
} from '../../src/crawl/index.js';
import { Uri } from '../../src/uri/index.js';
import { HttpResponseRecordBuilder } from '../../src/write/builders/http-response-record-builder.js';
import { WarcWriterProcessor } from '../../src/write/warc-writer-processor.js';
import { fetchedUri, mainContext, temporaryFolder } from '../support/contexts.js';
import { launchWriter } from './launch-writer.js';

function page(body = 'hello', url = 'http://a.test/', options = {}) {
  const uri = fetchedUri(url, body, options);
  Object.assign(uri.visit, { digest: 'sha1:ABC', serverAddress: '192.0.2.1' });
  uri.visit.recording.request = Buffer.from('GET / HTTP/1.0\r\n\r\n');
  return uri;
}

function revisited(kind) {
  const uri = page();
  uri.visit.revisit = { kind, profile: `profile:${kind}`, headers: [['WARC-Etag', '"v1"']] };
  uri.visit.fetchHistory = [{ status: 200 }, { status: 200, writeTag: 'earlier.warc.gz' }];
  return uri;
}

function ftpFile() {
  const uri = page('file', 'ftp://a.test/file');
  uri.visit.set(FTP_CONTROL_CONVERSATION, '> RETR file');
  uri.visit.set(FTP_FETCH_STATUS, '226 Done');
  return uri;
}

async function written(uri, settings, Writer) {
  const launch = launchWriter(settings, Writer);
  await launch.write(uri);
  return (await launch.records()).slice(1);
}
const typesOf = (records) => records.map(({ type }) => type).join(' ');

describe('WARCWriterChainProcessor', () => {
  it('writes a response, then a request and metadata that refer to it', async () => {
    const uri = page('hello', 'http://a.test/', { hopPath: 'L', via: 'http://b.test/' });
    Object.assign(uri, { forceFetch: true, sourceTag: 'seed' });
    uri.visit.annotate('usingCharsetInHTML:UTF-8');
    uri.visit.outlinks.add(uri.createLink(Uri.parse('http://a.test/x'), 'a/@href', 'L'));
    const [response, request, metadata] = await written(uri);
    expect(response.block).to.deep.equal(uri.visit.recording.response.read());
    expect(response.headers).to.include({
      'warc-target-uri': 'http://a.test/',
      'warc-date': '2020-01-01T00:00:00Z',
      'warc-payload-digest': 'sha1:ABC',
      'warc-ip-address': '192.0.2.1',
      'content-type': 'application/http; msgtype=response',
    });
    expect(request.block.toString()).to.equal('GET / HTTP/1.0\r\n\r\n');
    for (const { headers } of [request, metadata])
      expect(headers['warc-concurrent-to']).to.equal(response.headers['warc-record-id']);
    expect(metadata.block.toString().split('\r\n')).to.deep.equal([
      'force-fetch:',
      'via: http://b.test/',
      'hopsFromSeed: L',
      'sourceTag: seed',
      'fetchTimeMs: 25',
      'charsetForLinkExtraction: UTF-8',
      'usingCharsetInHTML: UTF-8',
      'outlink: http://a.test/x L a/@href',
      '',
      '',
    ]);
    expect(uri.visit).to.include({ warcNovelRecords: 1, warcNovelBytes: response.block.length });
  });

  it('marks truncation, the protocol and added headers', async () => {
    const uri = page();
    uri.visit.annotations.push('lenTrunc', 'h2');
    uri.visit.set(WARC_RESPONSE_HEADERS, [['WARC-Simple-Form-Province-Status', '0,0,x']]);
    expect((await written(uri))[0].headers).to.include({
      'warc-truncated': 'length',
      'warc-protocol': 'h2',
      'warc-simple-form-province-status': '0,0,x',
    });
  });

  it('keeps the head of an identical reply and nothing of an unmodified one', async () => {
    const identical = await written(revisited('identicalDigest'));
    expect(typesOf(identical)).to.equal('revisit request metadata');
    expect(identical[0].block.toString()).to.equal('HTTP/1.1 200 OK\r\nContent-Type: text/html\r\n\r\n');
    const [unmodified] = await written(revisited('notModified'));
    expect(unmodified.headers).to.include({
      'content-length': '0',
      'warc-profile': 'profile:notModified',
      'warc-truncated': 'length',
      'warc-etag': '"v1"',
    });
  });

  it('writes DNS, WHOIS and FTP records', async () => {
    for (const url of ['dns:a.test', 'whois://a.test/query'])
      expect(typesOf(await written(page('answer', url)))).to.equal('response');
    const ftp = await written(ftpFile());
    expect(typesOf(ftp)).to.equal('metadata response metadata');
    expect(ftp[0].block.toString()).to.equal('> RETR file');
    expect(ftp[2].block.toString()).to.include('ftpFetchStatus: 226 Done');
  });

  it('follows its chain', async () => {
    expect(typesOf(await written(page(), { chain: [new HttpResponseRecordBuilder()] }))).to.equal('response');
  });

  it('writes a large reply through a scratch file', async () => {
    const uri = page('large '.repeat(400_000));
    const records = await written(uri);
    expect(typesOf(records)).to.equal('response request metadata');
    expect(records[0].block.equals(uri.visit.recording.response.read())).to.be.true;
  });
});

describe('WARCWriterProcessor', () => {
  it('heeds writeRequests and writeMetadata', async () => {
    const types = async (settings) => typesOf(await written(page(), settings, WarcWriterProcessor));
    expect(await types({})).to.equal('response request metadata');
    expect(await types({ writeRequests: false })).to.equal('response metadata');
    expect(await types({ writeMetadata: false })).to.equal('response request');
  });

  it('gives a revisit an address, and makes an FTP file a resource', async () => {
    const [revisit] = await written(revisited('identicalDigest'), {}, WarcWriterProcessor);
    expect(revisit.headers).to.include({ 'warc-type': 'revisit', 'warc-ip-address': '192.0.2.1' });
    expect(typesOf(await written(ftpFile(), {}, WarcWriterProcessor))).to.equal('metadata resource metadata');
  });

  it('says why it wrote nothing', async () => {
    const uris = [page('x', 'dns:a.test', { status: 1001 }), page('x', 'gopher://a.test/')];
    for (const uri of uris) expect(await written(uri, {}, WarcWriterProcessor)).to.be.empty;
    expect(uris.flatMap(({ visit }) => visit.annotations)).to.deep.equal(['unwritten:status', 'unwritten:scheme']);
  });
});

describe('either WARC writer', () => {
  it('makes its folder at once, but no file for a failed fetch', async () => {
    const { write, files } = launchWriter();
    await write(page('', 'http://a.test/', { status: -2 }));
    expect(files()).to.be.empty;
  });

  it('names a file .open until it is closed, and logs where each URI starts', async () => {
    const { writer, write, files, records } = launchWriter();
    const uri = page();
    await write(page());
    await write(uri);
    expect(files()[0]).to.match(/^WEB-\d{17}-00000-\d+~.+~8443\.warc\.gz\.open$/);
    writer.stopOnMain();
    expect(uri.visit.extraInfo).to.deep.equal({
      warcFilename: files()[0],
      warcFileOffset: (await records())[4].offset,
    });
  });

  it('describes the crawl in warcinfo', async () => {
    const metadataProvider = configure(new CrawlMetadata(), {
      jobName: 'job',
      organization: 'Library',
      description: 'two\nlines',
    });
    const { write, records } = launchWriter({ metadataProvider, template: 'name' });
    await write(page());
    const [{ headers, block }] = await records();
    expect(headers['warc-filename']).to.equal('name.warc.gz');
    expect(block.toString())
      .to.match(/^software: inheritrix\//)
      .and.include('publisher: Library\r\nisPartOf: job\r\ndescription: two\r\n lines\r\nrobots: obey\r\n');
  });

  it('rolls by size through its store paths, with names from the template', async () => {
    const settings = {
      maxFileSizeBytes: 1,
      storePaths: ['a', 'b'],
      prefix: 'P',
      template: '${prefix}-${site}${unknown}-${serialno}',
    };
    const { write, files } = launchWriter(settings, undefined, mainContext({ systemProperties: { site: 'north' } }));
    for (let i = 0; i < 3; i++) await write(page());
    expect([files('a'), files('b')]).to.deep.equal([
      ['P-north-00000.warc.gz', 'P-north-00002.warc.gz'],
      ['P-north-00001.warc.gz'],
    ]);
  });

  it('passes over a store path that cannot be made', async () => {
    const [directory, main] = [temporaryFolder(), mainContext()];
    writeFileSync(join(directory, 'blocked'), '');
    const { write, files } = launchWriter({ directory, storePaths: ['blocked', 'warcs'] }, undefined, main);
    await write(page());
    expect(files()).to.have.length(1);
    expect(main.logged[0]).to.match(/^WARNING cannot write WARCs to .*blocked/);
  });

  it('never overwrites a file when the template repeats a name', async () => {
    const settings = { directory: temporaryFolder(), maxFileSizeBytes: 1, template: 'same' };
    const [first, second] = [launchWriter(settings), launchWriter(settings)];
    for (const { write } of [first, first, second, second]) await write(page());
    expect(first.files()).to.have.length(4);
  });

  it('heeds compress and compressionLevel', async () => {
    const fileWith = async (settings) => {
      const { write, files, directory } = launchWriter(settings);
      await write(page('abc'.repeat(5000)));
      return join(directory, 'warcs', files()[0]);
    };
    const plain = await fileWith({ compress: false });
    expect(plain).to.match(/\.warc\.open$/);
    expect(readFileSync(plain, 'latin1')).to.match(/^WARC\/1\.0/);
    expect(statSync(await fileWith({ compressionLevel: 0 })).size).to.be.above(15_000);
    expect(statSync(await fileWith({})).size).to.be.below(3000);
  });

  it('continues its open file after a resume', async () => {
    const before = mainContext();
    const { write, directory } = launchWriter({}, undefined, before);
    await write(page());
    before.state.stage();
    const after = launchWriter({ directory }, undefined, mainContext({ store: before.state.store, resumed: true }));
    await after.write(page());
    expect(after.files()).to.have.length(1);
    expect(await after.records()).to.have.length(7);
  });

  it('heeds startNewFilesOnCheckpoint', async () => {
    for (const [startNewFilesOnCheckpoint, count] of [
      [true, 2],
      [false, 1],
    ]) {
      const { writer, write, files } = launchWriter({ startNewFilesOnCheckpoint });
      await write(page());
      writer.checkpointOnMain();
      await write(page());
      expect(files()).to.have.length(count);
    }
  });

  it('ends the chain past maxTotalBytesToWrite, but goes on writing', async () => {
    const { write, records } = launchWriter({ compress: false, maxTotalBytesToWrite: 2000 });
    expect([await write(page()), await write(page()), await write(page())]).to.deep.equal([
      undefined,
      'finish',
      'finish',
    ]);
    expect(await records()).to.have.length(10);
  });

  it('carries the write tag forward when it skips an identical digest', async () => {
    class Reject extends DecideRule {
      judge = () => 'REJECT';
    }
    for (const [settings, annotations] of [
      [{ skipIdenticalDigests: true }, ['unwritten:identicalDigest']],
      [{ shouldProcessRule: new Reject() }, []],
    ]) {
      const uri = revisited('identicalDigest');
      expect(await written(uri, settings)).to.be.empty;
      expect(uri.visit.annotations).to.deep.equal(annotations);
      expect(uri.visit.fetchHistory[0].writeTag).to.equal('earlier.warc.gz');
    }
  });

  it('reports what it wrote', async () => {
    const { writer, write, files, directory } = launchWriter({ compress: false });
    await write(page());
    await write(revisited('notModified'));
    const { size } = statSync(join(directory, 'warcs', files()[0]));
    expect(
      writer
        .report()
        .replace(/ \([\d.]+ KiB\)/g, '')
        .split('\n'),
    ).to.deep.equal([
      'Processor: org.archive.modules.writer.WARCWriterChainProcessor',
      '  Function:          Writes WARCs',
      '  Total CrawlURIs:   2',
      '  Revisit records:   1',
      '  Crawled content bytes (including http headers): 49 (49 B)',
      `  Total uncompressed bytes (including all warc records): ${size}`,
      `  Total size on disk (uncompressed): ${size}`,
      '',
    ]);
  });
});
