// The site of alternatives.mjs.
const reply = (body, headers = [], status = 200) =>
  [`HTTP/1.1 ${status} Reply`, 'Content-Type: text/html', `Content-Length: ${body.length}`, ...headers, '', body].join(
    '\r\n',
  );
const links = (...targets) => targets.map((target) => `<a href="${target}">link</a>`).join('\n');

export default ({ host, path }) => {
  if (path === '/robots.txt') return reply(`# ${host}\n`);
  if (host === 'moved.extra.test') return reply('', [`Location: http://www.${host}/new/`], 301);
  if (path === '/new/') return reply(links('page', '/outside'));
  if (path === '/')
    return reply(links('/a', '/b', '/copy-1', '/copy-2', '/COPY-2', '/empty-1', '/empty-2'), ['Set-Cookie: visit=1']);
  if (path === '/a') return reply(links('/b', '/copy-3'), ['Set-Cookie: visit=2; Path=/copy-3']);
  return reply(path.startsWith('/empty') ? '' : path.startsWith('/copy') ? 'the same' : `page ${host}${path}`);
};
