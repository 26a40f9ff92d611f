// The site of policies.mjs. Every host under extra.test shows the same pages, so each can be given a rule of its own.
const links = (...targets) => targets.map((target) => `<a href="${target}">link</a>\n`).join('');

function reply(status, body = '', type = 'text/html', extra = '') {
  const length = `Content-Length: ${Buffer.byteLength(body)}`;
  return Buffer.from(
    `HTTP/1.1 ${status} Reply\r\nContent-Type: ${type}\r\n${extra}${length}\r\nConnection: close\r\n\r\n${body}`,
  );
}

const pages = {
  '/robots.txt': (host) =>
    host.startsWith('robots')
      ? reply(
          200,
          'User-agent: liked\nDisallow: /chain\n\nUser-agent: *\nDisallow: /text\nDisallow: /moved\n',
          'text/plain',
        )
      : reply(404),
  '/': (host) =>
    reply(
      200,
      links('/text.txt', '/chain', '/search?q=1', '/calendar?month=3', '/a/b/c/d', '/x/x/x', '/moved', '/missing') +
        links(`http://sub.${host}/leaf`, '/nofollow') +
        `<img src="/picture.gif"><img src="http://${host.split('.')[0]}-cdn.test/far.gif">`,
    ),
  '/chain': () => reply(200, `${links('/chain-2')}<iframe src="/frame"></iframe>`),
  '/chain-2': () => reply(200, links('/chain-3')),
  '/nofollow': () => reply(200, `<meta name="robots" content="nofollow">${links('/hidden')}`),
  '/text.txt': () => reply(200, 'words '.repeat(500), 'text/plain'),
  '/picture.gif': () => reply(200, 'GIF89a', 'image/gif'),
  '/moved': () => reply(302, '', 'text/html', 'Location: /target\r\n'),
  '/new-home': () =>
    reply(301, links('http://home.extra.test/announced'), 'text/html', 'Location: http://home.extra.test/\r\n'),
  '/missing': () => reply(404, 'gone'),
  '/variants': (host) =>
    reply(
      200,
      links('/v', '/V', '/v?', '/v?&', '//' + host + '/w/v', '/w//v', '/v?CFID=1&CFTOKEN=2', '/v?colour=red') +
        links(
          `/v?jsessionid=${'0a'.repeat(16)}`,
          ...['user:word@', 'www.', 'www2.'].map((start) => `http://${start}${host}/v`),
        ),
    ),
  '/probes': (host) =>
    reply(
      200,
      links('/probe', '/one/probe', '/two/probe?q', `https://${host}/probe-tls`, `http://${host}:8080/probe`) +
        links(`http://a.b.${host}/probe`, `http://${host.split('.')[0]}.example.co.uk/probe`) +
        `<img src="http://images.${host}/probe.gif">`,
    ),
};

export default ({ host, path }) => pages[path]?.(host) ?? reply(200, `page ${path}`);
