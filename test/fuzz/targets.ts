// Each target feeds one parser, and throws if the parser fails in a way that its callers do not expect.
import { ok, deepStrictEqual } from 'node:assert';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { RobotsTxt } from '../../src/crawl/index.js';
import { cookieHeader } from '../../src/fetch/cookies/cookie-header.js';
import { readSetCookie } from '../../src/fetch/cookies/read-set-cookie.js';
import { challengesOf } from '../../src/fetch/credentials/challenge.js';
import { ChunkReader, gunzip, headerElements, HeadReader, HttpError, RequestHead } from '../../src/http/index.js';
import { JavaPattern, JavaPatternError, parseProperties, PropertiesError } from '../../src/java/index.js';
import { assignmentLevelOf, impliedPrefix, Uri, UriError } from '../../src/uri/index.js';
import { readWarc, WarcError } from '../../src/warc/index.js';
import { runCase } from '../extract/run-case.js';
import { temporaryFolder } from '../support/contexts.js';
import type { Grammar } from './mutator.js';

export interface Target extends Grammar {
  feed(input: string): unknown;
  /** How many inputs a normal test run tries. */
  runs: number;
}

const bytesOf = (input: string) => Buffer.from(input, 'latin1');
const textOf = (input: string) => bytesOf(input).toString();
const words = (text: string) => text.split(' ');
const PAGE = Uri.parse('http://a.test/d/p?q');
const ONE_WORD = /^[!-~]*$/;

function allowing<T>(Expected, work: () => T): T | undefined {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof Expected)) throw error;
  }
}

function readReply(pieces: Buffer[]) {
  const [reader, chunks] = [new HeadReader(), new ChunkReader()];
  let bodyLength = 0;
  return allowing(HttpError, () => {
    for (const piece of pieces)
      chunks.read(piece.subarray(reader.read(piece)), (start, end) => (bodyLength += end - start));
    if (reader.head === undefined) reader.end('a.test');
    const { head } = reader;
    const framing = [head.isChunked, head.contentLength, head.keepsAlive, chunks.fault, chunks.isDone, bodyLength];
    const parts = [headerElements(head.first('content-type') ?? ''), challengesOf(head, 'www-authenticate')];
    return [head.status, head.headers, reader.size, framing, parts];
  });
}

const extractor = (given) => (input: string) => {
  const { links } = runCase({ ...given, body: bytesOf(input) });
  for (const link of links) ok(!/[\r\n]/.test(link), link);
};

const URI_TOKENS = words(
  'http: https: dns: mailto: javascript: data: // / \\ . .. ../ ./ ? # @ : :80 :99999 [ ] ::1 % %2e %2F %0d%0a %zz a A.test www. xn-- - _ & ; \xc3\x9f \xc2\xad \xe3\x80\x82 \xd7\x90 \xed\x95\x9c \xc2\xa0',
);
const HTML_TOKENS = words(
  `< > </ /> <a <img <base <meta <form <object <applet <param <link <iframe <input <script> </script> <style> </style> <!-- --> = " ' href= src= srcset= style= onload= on action= codebase= archive= value= content= rel= name=robots http-equiv=refresh charset= <?xml encoding= flashvars url( ) & &amp; &# &#x 10; , 2x`,
);
const WARC_RECORD =
  'WARC/1.0\r\nWARC-Type: resource\r\nWARC-Record-ID: <urn:x>\r\nWARC-Date: 2020-01-01T00:00:00Z\r\nX: a\r\n b\r\nContent-Length: 3\r\n\r\nabc\r\n\r\n';
const gzipped = (text: string) => gzipSync(bytesOf(text)).toString('latin1');
let warcPath: string | undefined;

export const targets: Record<string, Target> = {
  'HTTP replies': {
    runs: 3000,
    samples: [
      'HTTP/1.1 200 OK\r\nContent-Type: text/html; charset="a"\r\nTransfer-Encoding: chunked\r\n\r\n3;a="b"\r\nabc\r\n0\r\nT: 1\r\n\r\n',
      'HTTP/1.1 100 Continue\n\nHTTP/1.0 401 No\nWWW-Authenticate: Digest realm="a", qop="auth", Basic\nA: b\n c\nConnection: close\nContent-Length: 1\n\nx',
    ],
    tokens: [...words('HTTP/ 1.1 200 : ; , = " \\ 0 -1 ffffffff a chunked Content-Length: Basic'), ' ', '\r\n'],
    feed(input) {
      const bytes = bytesOf(input);
      const cut = (bytes[0] * 31 + bytes.length * 7) % bytes.length || 0;
      deepStrictEqual(readReply([bytes.subarray(0, cut), bytes.subarray(cut)]), readReply([bytes]));
    },
  },
  'gzip streams': {
    runs: 500,
    samples: [gzipped('abc'.repeat(99)), gzipped('a') + gzipped('')],
    tokens: ['\x1f\x8b\x08', '\x1e', '\x08', '\0\0\0\0', '\xff\xff', gzipped('')],
    feed: (input) =>
      allowing(HttpError, () =>
        ok(gunzip(bytesOf(input), 200, false).content.length <= Math.max(200, input.length), 'too long'),
      ),
  },
  cookies: {
    runs: 3000,
    samples: ['a="b c"; Path=/d; Domain=.a.test; Max-Age=9; HttpOnly', 'a=b; Expires=Wed, 09 Jun 2100 10:18:14 GMT'],
    tokens: words('= ; " \\ , . / a 1 : domain= path= expires= max-age= Jun'),
    feed(input) {
      const cookie = readSetCookie(input, 'a.test', '/d/p', 0);
      const head = new RequestHead('GET', '/', false);
      head.add('Cookie', (cookie && cookieHeader([cookie], PAGE)) ?? '');
      ok(/^[^\r\n]+\r\n[^\r\n]+\r\n\r\n$/.test(head.toBytes().toString('latin1')), 'a stray line break');
    },
  },
  URIs: {
    runs: 8000,
    samples: ['http://u:p@www.a.test:8080/a/../b%20c?d=e#f', '//b.test/x', '../y;z?', 'dns:a.test', 'https://1.2.3.4'],
    tokens: URI_TOKENS,
    feed(input) {
      for (const read of [Uri.parse, (text) => Uri.resolve(PAGE, text)]) {
        const uri = allowing(UriError, () => read(textOf(input)));
        if (uri === undefined) continue;
        ok(ONE_WORD.test(uri.href), uri.href);
        const facts = (of) => [
          of.scheme,
          of.host,
          of.port,
          of.pathQuery,
          of.decodedPathQuery,
          of.surt,
          of.scopeSurt,
          of.referencedHost,
        ];
        // The queues keep only the text.
        deepStrictEqual(facts(Uri.trusted(uri.href)), facts(uri));
        impliedPrefix(uri.href);
        assignmentLevelOf(uri.host ?? '');
        allowing(UriError, () => Uri.resolve(uri, '../x'));
      }
    },
  },
  HTML: {
    runs: 1500,
    samples: [
      '<meta charset=utf-8><base href="/b/"><a href=x onclick="f(\'y.html\')" style="a:url(z)"><img srcset="a 1x, b 2x"><!-- c -->',
      '<meta http-equiv=refresh content="1;url=r"><script src=s>"t/u.js"</script><style>@import "v";</style><link rel="icon a" href=i>',
      '<form action=f method=get><input value="a/b.c"></form><object codebase=c/ archive="a b" data=d><param name=flashvars value="a=b.swf&c"><applet code=A>',
    ],
    tokens: [...HTML_TOKENS, ...URI_TOKENS, ' ', ' ', ' '],
    feed: extractor({}),
  },
  CSS: {
    runs: 500,
    samples: ['@import "a.css"; b { c: url( \'d\\).png\' ) } @import url(e);'],
    tokens: [...words('url( ) @import " \' \\ ; a &amp; /* */'), ' '],
    feed: extractor({ type: 'text/css' }),
  },
  scripts: {
    runs: 1000,
    samples: ['f("a/b.html", \'http:\\/\\/b.test\\u002fc\', \\"www.c.com/d\\", `e.js`, "http%3A%2F%2Fa.test")'],
    tokens: [...words('" \' ` \\ \\u \\x 00 a.b .com + , ( )'), ...URI_TOKENS],
    feed: extractor({ type: 'text/javascript' }),
  },
  sitemaps: {
    runs: 1000,
    samples: [
      '<?xml version="1.0"?><urlset xmlns="n"><url><loc>http://a.test/d/a&amp;b</loc><lastmod>2020</lastmod></url></urlset>',
      '<sitemapindex><sitemap><loc><![CDATA[http://a.test/d/s]]></loc></sitemap></sitemapindex>',
      '<rss><channel><item><link>http://a.test/d/r</link></item></channel></rss>',
      '<feed><entry><link rel="alternate" href="http://a.test/d/f"/></entry></feed>',
      'http://a.test/d/1\nhttp://a.test/d/2',
      gzipped('<?xml version="1.0" encoding="EUC-KR"?><urlset><url><loc>http://a.test/d/g</loc></url></urlset>'),
    ],
    tokens: [
      ...words(
        '<url> </url> <loc> </loc> <a/> < > & &amp; &#1114112; <!DOCTYPE <!-- <![CDATA[ ]]> xmlns:a="b" a="" <?',
      ),
      ' ',
      ...URI_TOKENS,
    ],
    feed: extractor({ type: 'text/xml', isSitemap: true }),
  },
  'Flash films': {
    runs: 1500,
    samples: [
      'FWS\x06\0\0\0\0\0\0\0\0\0' + '\x16\x03\x83\x07\0a.htm\0\0\x88\x08\0\x01\0b/c.d\0\0' + '\xc6\x09\0\0\0\0\0\0\0\0',
    ],
    tokens: [
      '\x3f\x03',
      '\xff\x09',
      '\x88\x08',
      '\x88\x06',
      '\xc8\x01',
      '\x40\0',
      '\x96',
      '\x9a',
      '\x83',
      '\0\0',
      '\xff\xff',
      '\x01',
    ],
    feed: extractor({ type: 'application/x-shockwave-flash' }),
  },
  'robots.txt': {
    runs: 1000,
    samples: [
      'User-agent: a\nUser-agent: *\nDisallow: /a*b$ # c\nAllow: /a\nCrawl-delay: 1.5\nSitemap: http://a.test/s\n',
    ],
    tokens: [...words('User-agent: Disallow: Allow: Crawl-delay: Sitemap: * $ / # < > a 9 . %'), ' ', '\n'],
    feed(input) {
      RobotsTxt.parse(textOf(input)).groupFor('a').allows('/a'.repeat(1000));
      extractor({ url: 'http://a.test/robots.txt', type: 'text/plain', isPrerequisite: true })(input);
    },
  },
  Properties: {
    runs: 3000,
    samples: ['a=b\n# c\n d : e\\\n  f\\u0041\\t\r\ng\\ h'],
    tokens: [...words('= : \\ \\u 0 # ! a'), ' ', '\n', '\\\n'],
    feed: (input) => allowing(PropertiesError, () => parseProperties(input)),
  },
  patterns: {
    runs: 4000,
    samples: [
      '(?i)^https?://(?<h>[^/]+\\.)*a\\.test/(?!b).{1,3}?\\k<h>$',
      '(?x)[a-c&&[^b]]++ \\Q.\\E (?<=a|bc)\\p{L}\\b(?>\\1|\\x{41})',
    ],
    tokens: words(
      '( ) (?: (?= (?<! (?> (?i) (?iu) (?m) [ [^ ] && - { } {2} {0,} {2147483647} , * + ? | . ^ $ \\ \\1 \\G \\R \\Z \\Q \\E \\p{ \\w \\u \\0 \\c a b',
    ),
    feed(input) {
      const pattern = allowing(JavaPatternError, () => JavaPattern.compile(textOf(input)));
      for (const text of pattern ? ['', 'http://a.test/', 'ab\u{1f600}\n'] : []) {
        deepStrictEqual(pattern.execWhole(text) !== undefined, pattern.matches(text));
        deepStrictEqual(pattern.replaceAll(text, '$0'), text);
      }
    },
  },
  'WARC files': {
    runs: 400,
    samples: [WARC_RECORD.repeat(2), gzipped(WARC_RECORD).repeat(2)],
    tokens: ['WARC/1.0\r\n', 'Content-Length: ', '9', ':', ' ', 'a', '\r\n', '\x1f\x8b\x08', '\x1e', gzipped('')],
    async feed(input) {
      writeFileSync((warcPath ??= join(temporaryFolder(), 'fuzz.warc')), bytesOf(input));
      try {
        for await (const record of readWarc(warcPath)) {
          let length = 0;
          for await (const piece of record.block()) length += piece.length;
          deepStrictEqual(length, Number(record.header('Content-Length')));
        }
      } catch (error) {
        if (!(error instanceof WarcError)) throw error;
      }
    },
  },
};
