import { hash } from 'node:crypto';
import fs, { mkdirSync, readdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { join, relative } from 'node:path';
import { expect } from 'chai';
import fc from 'fast-check';
import { configure } from '../../src/container/index.js';
import { Kw3WriterProcessor } from '../../src/write/kw3/kw3-writer-processor.js';
import { MirrorWriterProcessor } from '../../src/write/mirror/mirror-writer-processor.js';
import { fetchedUri, temporaryFolder, workerContext } from '../support/contexts.js';

const filesIn = (folder) =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => relative(folder, join(entry.parentPath, entry.name)))
    .sort();

function writerOf(Writer, settings) {
  const { path = temporaryFolder() } = settings;
  const [bean, worker] = [configure(new Writer(), { path, ...settings }), workerContext()];
  bean.startOnWorker?.(worker);
  async function write(...targets) {
    for (const target of targets) {
      await bean.process(typeof target === 'string' ? fetchedUri(`http://a.test${target}`, target) : target);
    }
    return filesIn(path);
  }
  return { path, worker, write, read: (name) => readFileSync(join(path, name), 'utf8') };
}

describe('MirrorWriterProcessor', () => {
  const mirror = (settings = {}) => writerOf(MirrorWriterProcessor, settings);

  for (const [settings, paths, expected] of [
    [{}, ['/', '/a%20b/c.html?x=1', '/.d/.e', '/f//g'], ['%2Ed/%2Ee', 'a b/cx=1.html', 'f/g', 'index.html']],
    [{}, ['/a', '/a/b', '/c/d', '/c'], ['a', 'a1/b', 'c/d', 'c1']],
    [{}, ['/a?b=c/d%00'], ['ab=c%2Fd%00']],
    [{ directoryFile: 'default.asp', suffixAtEnd: false }, ['/?q'], ['default.aspq']],
    [{ characterMap: ['=', '-is-', 'odd'] }, ['/a=b/c?d=e'], ['a-is-b/cd-is-e']],
    [{ contentTypeMap: ['image/', 'img', 'TEXT/html', 'htm'] }, ['/a.php', '/b'], ['a.htm', 'b.htm']],
    [{ dotBegin: '_', dotEnd: '%2E' }, ['/.a../b.'], ['_a.%2E/b.']],
    [{ underscoreSet: ['CON'] }, ['/con/con'], ['_con/con']],
    [{ maxSegLength: 8 }, ['/abcdef%2520/abcdefghi.txt?query'], ['abcdef/abc.txt']],
  ]) {
    it(`stores ${paths} with ${JSON.stringify(settings)}`, async () => {
      expect(await mirror({ createHostDirectory: false, ...settings }).write(...paths)).to.deep.equal(expected);
    });
  }

  it("syncs a file's folder, and those above a new one", async () => {
    const { path, write } = mirror({});
    const { open } = fs.promises;
    const synced = [];
    fs.promises.open = async (name, flags) => {
      const handle = await open(name, flags);
      return Object.assign(handle, { sync: async () => synced.push(name) });
    };
    syncBuiltinESMExports();
    try {
      await write('/a/b');
      expect(synced.splice(0)).to.include.members([path, join(path, 'a.test'), join(path, 'a.test/a')]);
      await write('/a/c');
      expect(synced).to.eql([join(path, 'a.test/a')]);
    } finally {
      fs.promises.open = open;
      syncBuiltinESMExports();
    }
  });

  it('names folders after the host and port', async () => {
    const uri = () => fetchedUri('http://a.test:81/x', 'body');
    expect(await mirror().write(uri())).to.deep.equal(['a.test/x']);
    expect(await mirror({ createPortDirectory: true, hostMap: ['A.test', 'b'] }).write(uri())).to.deep.equal([
      'b/81/x',
    ]);
  });

  it('keeps the path that an earlier mirror writer chose', async () => {
    const uri = fetchedUri('http://a.test/b/', 'body');
    await mirror({ directoryFile: 'first' }).write(uri);
    expect(await mirror().write(uri)).to.deep.equal(['a.test/b/first']);
  });

  it('puts a file whose path would pass maxPathLength into tooLongDirectory', async () => {
    const path = temporaryFolder();
    const { write } = mirror({ path, maxPathLength: path.length + 30, maxSegLength: 10, tooLongDirectory: 'TOO' });
    expect(await write('/short/a', '/long/long/long/b')).to.deep.equal(['a.test/TOO/b', 'a.test/short/a']);
  });

  it('numbers names that differ only in case where the file system cannot tell them apart', async () => {
    const { lstatSync } = fs;
    fs.lstatSync = (path, options) => lstatSync(path.replace(/File$/, 'file'), options);
    syncBuiltinESMExports();
    try {
      const { write } = mirror({ caseSensitiveFilesystem: false });
      expect(await write('/file', '/File', '/file')).to.deep.equal(['a.test/File1', 'a.test/file']);
    } finally {
      fs.lstatSync = lstatSync;
      syncBuiltinESMExports();
    }
  });

  it('stores only the bodies of HTTP replies', async () => {
    const { write, read } = mirror();
    const others = [
      fetchedUri('http://a.test/empty', ''),
      fetchedUri('ftp://a.test/f', 'x'),
      fetchedUri('http://a.test/g', 'x', { status: -2 }),
    ];
    expect([await write('/a', ...others), read('a.test/a')]).to.deep.equal([['a.test/a'], '/a']);
  });

  it('takes up the draft and replaces the file that a crash has left', async () => {
    const { path, write, read } = mirror();
    await write(fetchedUri('http://a.test/a', 'an older body'), '/aN');
    writeFileSync(join(path, `a.test/.${hash('md5', 'http://a.test/a')}.part`), 'half');
    expect([await write('/a'), read('a.test/a')]).to.deep.equal([['a.test/a', 'a.test/aN'], '/a']);
  });

  it('notes a file that cannot be written, and leaves no part of it', async () => {
    const uri = fetchedUri(`http://a.test/${'x'.repeat(300)}`, 'body');
    expect(await mirror({ maxSegLength: 400 }).write(uri)).to.deep.equal([]);
    expect(uri.visit.nonFatalFailures[0].message).to.include('ENAMETOOLONG');
  });

  it('follows no symbolic link', async () => {
    const [outside, { path, write }] = [temporaryFolder(), mirror()];
    writeFileSync(join(outside, 'kept'), 'kept');
    mkdirSync(join(path, 'a.test'));
    for (const name of ['b.test', 'a.test/folder']) symlinkSync(outside, join(path, name));
    for (const name of ['file', `.${hash('md5', 'http://a.test/file')}.part`])
      symlinkSync(join(outside, 'kept'), join(path, 'a.test', name));
    const files = await write('/folder/x', '/file', fetchedUri('http://b.test/y', 'y'));
    expect(files).to.include.members(['a.test/file1', 'a.test/folder1/x', 'b.test1/y']);
    expect([filesIn(outside), readFileSync(join(outside, 'kept'), 'utf8')]).to.deep.equal([['kept'], 'kept']);
  });

  it('stays in its folder whatever the URL', async () => {
    const outer = temporaryFolder();
    const inner = 'a/b/c/d/e/f/g/h/mirror';
    const { write } = mirror({
      path: join(outer, inner),
      dotBegin: '.',
      createHostDirectory: false,
      characterMap: ['x', '../'],
    });
    const pieces = fc.constantFrom('/', '%2F', '%2E%2E', '%2E%2E%2F', '.', '?', '%00', 'x', '%5C', 'a');
    await write(
      ...fc.sample(fc.string({ unit: pieces, maxLength: 8 }), { seed: 1, numRuns: 200 }).map((path) => `/${path}`),
    );
    const entries = readdirSync(outer, { recursive: true }).filter((name) => !inner.startsWith(name));
    expect(entries).to.have.length.above(100);
    expect(entries.filter((name) => !name.startsWith(`${inner}/`))).to.deep.equal([]);
  });

  it('refuses a setting that is no name', () => {
    for (const bad of [{ directoryFile: 'a/b' }, { dotBegin: '' }, { dotEnd: 'x.' }, { tooLongDirectory: '/x' }]) {
      expect(() => mirror(bad)).to.throw('must');
    }
  });
});

describe('Kw3WriterProcessor', () => {
  const kw3 = (settings = {}) => writerOf(Kw3WriterProcessor, settings);
  const SERVER = hash('md5', 'a.test').slice(0, 2);

  it('writes a MIME file in the folder of its server', async () => {
    const [{ write, read }, uri] = [
      kw3({ collection: 'own', harvester: 'two\nlines' }),
      fetchedUri('http://a.test/', 'hello'),
    ];
    Object.assign(uri.visit, { host: { address: '127.0.0.1' }, digest: 'sha1:VL2MMHO4YXUKFWV63YHTWSBM3GXKSQ2N' });
    const [id, head] = [hash('md5', 'http://a.test/'), 'HTTP/1.1 200 OK\r\nContent-Type: text/html\r\n\r\n'];
    const name = `${SERVER}/a.test/current/${id}.1577836800`;
    expect(await write(uri, uri, fetchedUri('ftp://a.test/', 'x'))).to.deep.equal([name]);
    expect(read(name).replace(/(Archive-Time: )\d{10}/, '$1NOW')).to.equal(
      `MIME-version: 1.1\nContent-Type: multipart/mixed; boundary=KulturArw3_${id}\nHTTP-Part: ArchiveInfo\n` +
        'HTTP-Collection: own\nHTTP-Harvester: two lines\nHTTP-URL: http://a.test/\nHTTP-IP-Address: 127.0.0.1\n' +
        `HTTP-Header-Length: 44\nHTTP-Header-MD5: ${hash('md5', head)}\nHTTP-Content-Length: 5\n` +
        `HTTP-Content-MD5: ${hash('sha1', 'hello')}\nHTTP-Archive-Time: NOW\nHTTP-Status-Code: 200\n\n` +
        `--KulturArw3_${id}\nContent-Type: text/plain; charset="US-ascii"\nHTTP-Part: Header\n\n${head}` +
        `--KulturArw3_${id}\nContent-Type: text/html\nHTTP-Part: Content\n\nhello\n--KulturArw3_${id}--\n`,
    );
  });

  it('cuts a body at the block after maxFileSizeBytes', async () => {
    const { write, read } = kw3({ maxFileSizeBytes: 10_000 });
    const [name] = await write(fetchedUri('http://a.test:81/', '#'.repeat(20_000)));
    expect([name.split('/')[1], /#+/.exec(read(name))[0].length]).to.deep.equal(['a.test:81', 12_288]);
  });

  for (const chmodValue of ['711', 'u=rwx,go=x']) {
    it(`gives new folders the mode ${chmodValue}, with chmod only`, async () => {
      for (const chmod of [true, false]) {
        const { path, write } = kw3({ chmod, chmodValue });
        await write('/');
        const modes = [SERVER, `${SERVER}/a.test/current`].map((folder) => statSync(join(path, folder)).mode & 0o777);
        expect(modes.map((mode) => mode === 0o711)).to.deep.equal([chmod, chmod]);
      }
    });
  }

  it('refuses a bad mode, and warns instead of following a symbolic link', async () => {
    expect(() => kw3({ chmodValue: '-R 777' })).to.throw('not a mode');
    const [outside, { path, write, worker }] = [temporaryFolder(), kw3()];
    symlinkSync(outside, join(path, SERVER));
    await write('/');
    expect([readdirSync(outside), worker.logged.length]).to.deep.equal([[], 1]);
  });
});
