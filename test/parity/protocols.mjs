// Scenarios for the fetchers and writers beyond the stock profile. They need protocols-site.mjs as LAB_EXTRA_SITE.
import { changing, edits, ref, uncommenting } from './config-text.mjs';

const text = (value) =>
  Array.isArray(value)
    ? `<list>${value.map(text).join('')}</list>`
    : (value.xml ?? `<value>${String(value).replaceAll('&', '&amp;')}</value>`);

const bean = (name, values = {}) =>
  `<bean class="org.archive.modules.${name}">${Object.entries(values)
    .map(([property, value]) => `<property name="${property}">${text(value)}</property>`)
    .join('')}</bean>`;

/** Puts beans where the chains name a stock bean. `$&` stands for that bean. */
const chains = (changes) =>
  edits(...Object.entries(changes).map(([id, beans]) => changing(ref(id), (stock) => beans.replaceAll('$&', stock))));

const fetcher = (name, values) => chains({ fetchHttp: `$&${bean(`fetcher.${name}`, values)}` });
const writer = (name, values) => chains({ warcWriter: bean(`writer.${name}`, values) });
const http2 = (values) => chains({ fetchHttp: bean('fetcher.FetchHTTP2', values) });
const quirks = (...names) => names.map((name) => `http://${name}.quirks.test/`);

const files = (scheme, ...paths) => paths.map((path) => `${scheme}://files.extra.test${path}`);
const ownLogin = { username: 'ann', password: 's cret', digestAlgorithm: 'md5' };
const mirrorSite = { seeds: ['http://mirror.extra.test/', '+http://(test,extra,mirror,'] };

/** Several queues look up one host at once, in any order. */
const LOOKUP_ORDER = /^crawl\.log dns:.* via:/;
/** Heritrix's FetchHTTP2 reads the address and records the request while another thread closes or opens the connection. */
const JETTY_RACES = /^record response .* WARC-IP-Address:|^record request \S+ (GET |Host:|Cookie:)/;

export const scenarios = {
  'protocols-ftp': {
    loose: LOOKUP_ORDER,
    seeds: [
      ...files(
        'ftp',
        '/',
        '/missing',
        '/pub/a%20b.txt',
        ':2101/',
        ':2102/',
        ':2103/',
        ':2104/',
        ':2105/',
        ':2106/',
        ':2199/',
      ),
      'ftp://ann:s%20cret@files.extra.test:2107/pub/deep/page.html?as=ann',
      'ftp://ann:wrong@files.extra.test:2108/pub/locked',
    ],
    edit: fetcher('FetchFTP'),
  },
  'protocols-ftp-settings': {
    seeds: files('ftp', '/pub/deep/', '/read.me', '/large.bin'),
    edit: chains({
      fetchHttp: `$&${bean('fetcher.FetchFTP', { ...ownLogin, extractFromDirs: false, extractParent: false, maxLengthBytes: 1000 })}`,
      warcWriter: bean('writer.WARCWriterProcessor'),
    }),
  },
  'protocols-sftp': {
    loose: LOOKUP_ORDER,
    seeds: [
      ...files('sftp', '/', '/missing', '/pub/a%20b.txt', '/read.*', ':2201/a', ':2299/a'),
      'sftp://ann:wrong@files.extra.test/pub/locked',
    ],
    edit: fetcher('FetchSFTP'),
  },
  'protocols-sftp-settings': {
    seeds: files('sftp', '/pub/deep/', '/read.me', '/large.bin'),
    edit: fetcher('FetchSFTP', { ...ownLogin, extractFromDirs: false, extractParent: false, maxLengthBytes: 1000 }),
  },
  // The stock profile's own bean. With `anyHost`, every registry's name leads to the test server.
  'protocols-whois': {
    anyHost: true,
    seeds: [
      'http://whois.extra.test/',
      'whois:thick.org',
      'whois:thin.com',
      'whois:other.org',
      'whois://rir.test/silent',
      'whois://rir.test:4399/closed',
    ],
    edit: uncommenting(/<bean id="fetchWhois"[^]*?<\/bean>/, /<ref bean="fetchWhois"\/>/),
  },
  'protocols-dns-over-https': {
    seeds: ['http://known.extra.test/', 'http://unknown.extra.test/'],
    set: { 'fetchDns.dnsOverHttpServer': 'https://h2.quirks.test:8443/dns-query' },
  },
  'protocols-http2': {
    loose: JETTY_RACES,
    seeds: [
      ...['', 'nothing', 'denied'].map((path) => `https://h2.quirks.test:8443/${path}`),
      'http://jetty.extra.test/',
      ...['other', 'expired', 'self-signed', 'wrong-name'].map((name) => `https://${name}.quirks.test/`),
    ],
    set: { 'loggerModule.logExtraInfo': true },
    edit: http2(),
  },
  'protocols-http2-quirks': {
    loose: JETTY_RACES,
    seeds: [...quirks('wire', 'charsets', 'refused'), 'http://slow.extra.test/stalled'],
    edit: http2({ timeoutSeconds: 2 }),
  },
  'protocols-http2-headers': {
    // The other host's requests run beside the one that sets a cookie for both.
    loose: new RegExp(`${JETTY_RACES.source}|^request other\\.\\S+ \\S+ Cookie:`),
    seeds: quirks('headers'),
    edit: http2(),
  },
  'protocols-http2-proxy': {
    loose: JETTY_RACES,
    seeds: ['http://jetty.extra.test/'],
    edit: http2({ httpProxyHost: '127.0.0.3', httpProxyPort: 3129, useHTTP2: false, digestAlgorithm: 'md5' }),
  },
  'protocols-arc': {
    ...mirrorSite,
    set: { 'loggerModule.logExtraInfo': true, 'metadata.description': 'a <é> & "b"' },
    edit: chains({
      warcWriter:
        bean('writer.ARCWriterProcessor') +
        bean('writer.ARCWriterProcessor', { compress: false, prefix: 'PLAIN', maxFileSizeBytes: 15_000 }),
    }),
  },
  'protocols-mirror': { ...mirrorSite, edit: writer('MirrorWriterProcessor') },
  'protocols-mirror-settings': {
    // Without caseSensitiveFilesystem, Heritrix fails on the empty segment in /x//y.
    seeds: [...mirrorSite.seeds, '-http://mirror.extra.test/x/'],
    edit: chains({
      warcWriter:
        bean('writer.MirrorWriterProcessor', {
          caseSensitiveFilesystem: false,
          characterMap: ['&', '%26', '=', '-is-', 'odd'],
          contentTypeMap: ['image/png', 'png', 'text/html', 'htm'],
          createPortDirectory: true,
          directoryFile: 'default.asp',
          dotBegin: '_',
          dotEnd: '%2E',
          hostMap: ['MIRROR.extra.test', 'site'],
          maxPathLength: 200,
          maxSegLength: 20,
          suffixAtEnd: false,
          tooLongDirectory: 'TOO-LONG',
          underscoreSet: ['CON', 'aux'],
        }) + bean('writer.MirrorWriterProcessor', { path: '${launchId}/second' }),
    }),
  },
  'protocols-kw3': {
    ...mirrorSite,
    edit: writer('Kw3WriterProcessor', { maxFileSizeBytes: 10_000, chmod: true, chmodValue: '750', collection: 'own' }),
  },
  'protocols-wbm': {
    // Each engine's HTTP library has its own headers. The queries themselves are compared.
    loose: /^request cdx\S+ \S+ [-\w]+: /,
    seeds: ['http://history.extra.test/'],
    edit: chains({
      fetchHttp:
        bean('recrawl.wbm.WbmPersistLoadProcessor', {
          queryURL: 'http://cdx.extra.test/cdx?url=$u&from=$s&$x',
          queryRangeSecs: 0,
          requestHeaders: { xml: '<map><entry key="Cookie" value="key=1"/></map>' },
        }) + `$&${bean('recrawl.FetchHistoryProcessor')}`,
    }),
  },
};
