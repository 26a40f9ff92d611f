import { gzipSync } from 'node:zlib';
import { expect } from 'chai';
import { links, makeJob, sheet, startSite, typed } from './support/index.js';

/** The paths that a crawl asks for besides its seeds, on a host with the switch on and on one without. */
async function askedFor(name, pages) {
  const site = await startSite(pages);
  const seeds = Object.keys(pages);
  const job = await makeJob({
    seeds: ['on.test', 'off.test'].flatMap((host) => seeds.map((path) => site.url(path, host))),
    beans: sheet('improved', '.*//on[.]test.*', { [`improvements.${name}`]: true }),
  });
  await job.crawl();
  expect(String((await job.records())[0].block)).to.contain(`${name}(by sheet)`);
  const found = (host) => site.paths(host).filter((path) => !seeds.includes(path));
  return { on: found('on.test'), off: found('off.test') };
}

describe('improvements to the links that are found', () => {
  it('preciseExtraction finds what the scanners miss, and falls back to them on broken code', async () => {
    const wide = Array.from({ length: 120 }, (_, at) => `/images/of-some-width-${at}.png`);
    const { on, off } = await askedFor('preciseExtraction', {
      '/': `<a title="a > b" href=x>x</a><video poster=poster></video><iframe srcdoc="&lt;img src=inner&gt;"></iframe>
        <img srcset="${wide.map((path, at) => `${path} ${at + 1}w`).join(', ')}">`,
      '/s.css': typed('text/css', 'a { background: image-set("one" 1x, "two" 2x) }'),
      '/s.js': typed('text/javascript', 'import "./m.mjs"; export * from "./other"; import("./late")'),
      '/w.js': typed('text/javascript', `document.write('<img src="/written">'); open("/popup")`),
      '/broken.js': typed('text/javascript', 'if ( { img.src = "/i/kept.png"'),
      '/headers': { headers: { Link: ['</first>; rel=preload', '</second>; rel="stylesheet", </third>; rel=next'] } },
    });
    const wanted =
      '/x /poster /inner /one /two /m.mjs /other /late /written /popup /i/kept.png /first /second /third'.split(' ');
    expect(on).to.include.members([...wanted, ...wide]);
    expect(off)
      .to.include('/i/kept.png')
      .and.not.include.oneOf(['/x', '/one', '/first', wide.at(-1)]);
  });

  it('fewerInventedUrls takes only the image from a script', async () => {
    const { on, off } = await askedFor('fewerInventedUrls', {
      '/': '<script>push({event:"gtm.js"}); on("mouseup.dismiss"); img.src="/i/hero.png"</script>',
    });
    expect(on).to.eql(['/i/hero.png']);
    expect(off).to.include.members(['/gtm.js', '/i/hero.png']);
  });

  it('fewerInventedUrls keeps the pages and documents of menus and pop-ups', async () => {
    const { on } = await askedFor('fewerInventedUrls', {
      '/': `<select><option value="jump.html"><option value="/files/a.doc"><option value="node.zip"></select>
        <a href="javascript:show('popup.htm')"></a><a onclick="save('b.xlsx'); save('/files/c.zip'); go('/bin/d.cgi?e=1')"></a>`,
    });
    expect(on).to.have.members('/jump.html /files/a.doc /popup.htm /b.xlsx /files/c.zip /bin/d.cgi?e=1'.split(' '));
  });

  const USED_AS_ADDRESSES = `<script>location.href="next.html"; location.replace("/replaced/"); window.open("show.cgi?id=3");
    img.src="my pic.jpg"; x.open("GET", "/api/data"); $.get("/api/list"); e.setAttribute("src", "/thumb/12");
    o = { location: "America/New_York" }; text.replace("/not/this", ""); map.get("/nor/this"); e.setAttribute("class", "/no/class")</script>`;
  const ADDRESSES = '/next.html /replaced/ /show.cgi?id=3 /my%20pic.jpg /api/data /api/list /thumb/12'.split(' ');

  for (const extractor of ['ExtractorJS', 'ConfigurableExtractorJS']) {
    it(`fewerInventedUrls follows what a page's script uses as an address, with ${extractor}`, async () => {
      const site = await startSite({ '/': USED_AS_ADDRESSES });
      const job = await makeJob({ seeds: [site.url()], edit: (xml) => xml.replace('.ExtractorJS"', `.${extractor}"`) });
      await job.crawl(['--improve', 'fewerInventedUrls']);
      expect(site.paths()).to.have.members(['/', ...ADDRESSES]);
    });
  }

  for (const name of ['preciseExtraction', 'fewerInventedUrls']) {
    it(`${name} undoes the escapes in a script's addresses`, async () => {
      const site = await startSite(({ path }) =>
        path === '/'
          ? `<script>o = { src: "/a.php?b=1&amp;c=2", url: "${encodeURIComponent(site.url('/d.html'))}" };
            document.write('<img src="/e.gif?f=1&amp;g=2">'); s.src = "h.mov"</script>`
          : undefined,
      );
      await (await makeJob({ seeds: [site.url()] })).crawl(['--improve', name]);
      expect(site.paths()).to.have.members(['/', '/a.php?b=1&c=2', '/d.html', '/e.gif?f=1&g=2', '/h.mov']);
    });
  }

  it("follows a template's literal addresses, and none with a placeholder", async () => {
    const site = await startSite({
      '/':
        '<script type="text/template"><img src="/t.png"><img src="/caf%C3%A9__a__b.png"><a href="/u/{{id}}"><img src="<%= x %>.png">' +
        '<img src="/[[x]].png"><img src="/__x__.png"><img src="/%NAME%.png"><img src="$x.png"><a href="/u/#:id#/a.html"></script>' +
        '<script>load("/__later__.png")</script>',
    });
    await (await makeJob({ seeds: [site.url()] })).crawl(['--improve', 'all']);
    expect(site.paths()).to.have.members(['/', '/t.png', '/caf%C3%A9__a__b.png', '/__later__.png']);
  });

  for (const names of ['preciseExtraction', 'fewerInventedUrls', 'all']) {
    it(`${names} keeps what the usual scanner finds in a template`, async () => {
      const site = await startSite({
        '/': `<script type="text/template"><p data-bg="/a.jpg" data-x="/{{x}}.jpg"><% show('/b.png') %></p></script>
          <script type="text/x-tmpl"><div></div><div data-bg="c.jpg"></div></script>`,
      });
      await (await makeJob({ seeds: [site.url()] })).crawl(['--improve', names]);
      expect(site.paths()).to.have.members(['/', '/a.jpg', '/b.png', '/c.jpg']);
    });
  }

  it('preciseExtraction reads a module that compares a number with a match', async () => {
    const site = await startSite({
      '/': '<script type="module" src="/js/main.js"></script>',
      '/js/main.js': typed('text/javascript', 'import"./part.js";old=9</MSIE (.)/.exec(agent)[1]'),
    });
    await (await makeJob({ seeds: [site.url()] })).crawl(['--improve', 'preciseExtraction']);
    expect(site.paths()).to.have.members(['/', '/js/main.js', '/js/part.js']);
  });

  it('preciseExtraction works with JerichoExtractorHTML and FetchHTTP2 too', async () => {
    const headers = { 'Content-Type': 'text/html', Link: ['</first>; rel=preload', '</second>; rel=preload'] };
    const site = await startSite({ '/': { headers, body: '<video poster=poster></video><a href=a>' } });
    const edit = (xml) =>
      xml.replace('.ExtractorHTML"', '.JerichoExtractorHTML"').replace('.FetchHTTP"', '.FetchHTTP2"');
    await (await makeJob({ seeds: [site.url()], edit })).crawl(['--improve', 'preciseExtraction']);
    expect(site.paths()).to.have.members(['/', '/first', '/second', '/poster', '/a']);
  });

  it('preciseExtraction keeps what AggressiveExtractorHTML finds in scripts', async () => {
    const site = await startSite({ '/': `<script>document.write('<img src="thumb"> <a href=news >')</script>` });
    const edit = (xml) => xml.replace('.ExtractorHTML"', '.AggressiveExtractorHTML"');
    await (await makeJob({ seeds: [site.url()], edit })).crawl(['--improve', 'preciseExtraction']);
    expect(site.paths()).to.have.members(['/', '/thumb', '/news']);
  });

  it('preciseExtraction reads all of a long script, and on after a huge inline image', async () => {
    const script = `fetch('/first');${' a = b + c;'.repeat(5000)} fetch('/last')`;
    const style = `a { b: url(data:image/png;base64,${'A'.repeat(100_000)}) } c { d: url(/after) }`;
    const site = await startSite({ '/': `<script>${script}</script><style>${style}</style>` });
    await (await makeJob({ seeds: [site.url()] })).crawl(['--improve', 'preciseExtraction']);
    expect(site.paths()).to.have.members(['/', '/first', '/last', '/after']);
  });

  it('browserCharsets reads a page as a browser does', async () => {
    const { on, off } = await askedFor('browserCharsets', {
      '/': `<meta charset=utf-8>${links('/ø.pdf')}`,
      '/late': `<!--${' '.repeat(2048)}--><meta charset="utf-8">${links('/late-ø')}`,
      '/bom': typed('text/html; charset=iso-8859-1', `\ufeff${links('/bom-ø')}`),
      '/bogus': typed('text/html; charset=nonsense', `<meta charset=utf-8>${links('/bogus-ø')}`),
      '/latin': typed('text/html; charset=iso-8859-1', Buffer.from(links('/\x80?q=ø'), 'latin1')),
      '/moved': ({ socket }) => socket.end('HTTP/1.1 302 Found\r\nLocation: /moved-ø\r\nContent-Length: 0\r\n\r\n'),
    });
    const others = ['late', 'bom', 'bogus', 'moved'].map((name) => `/${name}-%C3%B8`);
    expect(on).to.have.members(['/%C3%B8.pdf', '/%E2%82%AC?q=%F8', ...others]);
    expect(off).to.not.include.oneOf(others);
  });

  it("browserCharsets encodes a feed's queries in its charset", async () => {
    const feed = () => Buffer.from(`<rss><link>${site.url('/s.php')}?q=\xd6\xd0</link></rss>`, 'latin1');
    const site = await startSite(({ path }) => (path === '/' ? typed('text/xml; charset=gbk', feed()) : undefined));
    const beans = '<bean id="xml" class="org.archive.modules.extractor.ExtractorXML"/>';
    const job = await makeJob({ seeds: [site.url()], beans, after: { extractorHttp: 'xml' } });
    await job.crawl(['--improve', 'browserCharsets']);
    expect(site.paths()).to.eql(['/', '/s.php?q=%D6%D0']);
  });

  it("browserCharsets keeps a sitemap's queries, and the characters that a page's charset lacks", async () => {
    const sitemap = () => `<?xml version="1.0"?><urlset><url><loc>${site.url('/listed?q=日')}</loc></url></urlset>`;
    const site = await startSite(({ path }) => {
      if (path === '/robots.txt') return typed('text/plain', `Sitemap: ${site.url('/map.xml.gz')}`);
      if (path === '/map.xml.gz') return typed('application/gzip', gzipSync(sitemap()));
      return typed('text/html; charset=windows-1252', links('/linked?q=&#248;&#26085;'));
    });
    await (await makeJob({ seeds: [site.url()] })).crawl(['--improve', 'browserCharsets']);
    expect(site.paths()).to.include.members(['/listed?q=%E6%97%A5', '/linked?q=%F8%26%2326085%3B']);
  });

  it('trapDetection follows pages of one body whose links differ', async () => {
    const paths = ['/', '/docs/', '/docs/api/', '/docs/api/users/', '/docs/api/users/new/'];
    const page = (next) => ({ headers: { 'Content-Type': 'text/html', Refresh: `0; url=${next}` }, body: 'shell' });
    const site = await startSite(Object.fromEntries(paths.map((path, at) => [path, page(paths[at + 1] ?? '/')])));
    await (await makeJob({ seeds: [site.url()] })).crawl(['--improve', 'trapDetection']);
    expect(site.paths()).to.eql(paths);
  });

  it('trapDetection stops pages of one body that invent ever new steps', async () => {
    const site = await startSite(({ path }) =>
      path.endsWith('/') ? typed('text/html', 'shell', { Refresh: `0; url=${path.length}/` }) : undefined,
    );
    await (await makeJob({ seeds: [site.url()] })).crawl(['--improve', 'trapDetection']);
    expect(site.paths()).to.have.length(8);
  });

  const addingSlashes = (page) =>
    startSite(({ path }) => {
      if (path.includes('.')) return undefined;
      return path.endsWith('/') ? page(path) : { status: 301, headers: { Location: `${path}/` } };
    });

  for (const step of ['more', 'more/x']) {
    it(`trapDetection stops a trap that redirects each ${step} to a folder`, async () => {
      const site = await addingSlashes(() => links(step, 'other'));
      await (await makeJob({ seeds: [site.url()] })).crawl(['--improve', 'trapDetection']);
      expect(site.paths()).to.have.length(13);
    });
  }

  it('trapDetection follows redirects to folders that differ', async () => {
    const site = await addingSlashes((path) => (path.length < 12 ? path + links(`${path.length}`) : 'end'));
    await (await makeJob({ seeds: [site.url()] })).crawl(['--improve', 'trapDetection']);
    expect(site.paths()).to.include('/1/3/5/7/9/11/');
  });

  it('trapDetection follows a page that is named like its folder, if the server adds no slashes', async () => {
    const paths = ['/', '/crates/', '/crates/serde/', '/crates/serde/serde'];
    const page = (next) => typed('text/html', 'shell', { Refresh: `0; url=${next}` });
    const site = await startSite(Object.fromEntries(paths.map((path, at) => [path, page(paths[at + 1] ?? '/')])));
    await (await makeJob({ seeds: [site.url()] })).crawl(['--improve', 'trapDetection']);
    expect(site.paths()).to.include.members(paths);
  });

  it('trapDetection stops a trap that redirects only some of its steps', async () => {
    const site = await addingSlashes(() => links('more/', 'other'));
    await (await makeJob({ seeds: [site.url()] })).crawl(['--improve', 'trapDetection']);
    expect(site.paths().length).to.be.within(10, 20);
  });

  it('trapDetection follows pages of one body that lie side by side', async () => {
    const next = (path) => ({ Refresh: `0; url=${Math.min(Number(path.slice(1)) + 1, 12)}` });
    const site = await startSite(({ path }) =>
      path.includes('.') ? undefined : typed('text/html', 'shell', next(path)),
    );
    await (await makeJob({ seeds: [site.url()] })).crawl(['--improve', 'trapDetection']);
    expect(site.paths()).to.have.length(13);
  });

  it('trapDetection annotates and stops a site that answers every path alike', async () => {
    const site = await startSite(({ path }) => (path === '/robots.txt' ? undefined : links('more/x', 'other/y')));
    const job = await makeJob({ seeds: [site.url()] });
    await job.crawl(['--improve', 'trapDetection']);

    expect(site.paths()).to.have.length(7);
    expect(job.crawlLog().filter(({ annotations }) => annotations.includes('trap'))).to.have.length.of.at.least(4);
  });
});
