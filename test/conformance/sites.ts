// The project's own test sites. Each is a host under `.test`, with its pages by path.
import { gzipSync } from 'node:zlib';

const links = (...targets) => targets.map((target) => `<a href="${target}">link</a>`).join('\n');
const typed = (type, body, headers = {}) => ({ body, headers: { 'Content-Type': type, ...headers } });
const redirect = (status, location) => ({ status, headers: { Location: location } });
const numbers = (count) => Array.from({ length: count }, (_, number) => number);

function manual() {
  const page = (body) =>
    `<link rel="stylesheet" href="/style.css"><script src="/menu.js"></script>${links('/')}${body}`;
  const pages = {
    '/': page(links(...numbers(6).map((part) => `/part-${part}/`), '/news.html')),
    '/news.html': page(links('/archive/0.html', '/part-5/page-7.html')),
    '/style.css': typed('text/css', '@import "print.css"; body { background: url(paper.png) }'),
    '/print.css': typed('text/css', "h1 { background: url('rule.png') }"),
    '/menu.js': typed('application/javascript', 'load("/menu/items.json", "text/html");'),
    '/menu/items.json': typed('application/json', '{"next": "\\/menu\\/more.html"}'),
    '/paper.png': typed('image/png', 'paper'),
    '/rule.png': typed('image/png', 'rule'),
  };
  for (const at of numbers(12)) pages[`/archive/${at}.html`] = page(links(`${at + 1}.html`));
  for (const part of numbers(6)) {
    pages[`/part-${part}/`] = page(links(...numbers(8).map((at) => `page-${at}.html`)));
    for (const at of numbers(8))
      pages[`/part-${part}/page-${at}.html`] = page(links(`page-${(at + 1) % 8}.html`, `../part-${(part + 1) % 6}/`));
  }
  return pages;
}

function replies() {
  const pages = {
    '/moved': redirect(301, '/moved/'),
    '/moved/': redirect(302, 'target?a=b c'),
    '/loop': redirect(307, '/loop'),
    '/refresh': { body: 'wait', headers: { Refresh: '0; url=/refreshed' } },
    '/gone': { status: 410, body: links('/from-error') },
    '/broken': { status: 500, body: 'sorry' },
    '/empty': { status: 204 },
    '/packed': { body: gzipSync(links('/from-gzip')), headers: { 'Content-Encoding': 'gzip' } },
    '/chunked': { body: links('/from-chunks'), headers: { 'Transfer-Encoding': 'chunked' } },
    '/cookie': { body: links('/after-cookie'), headers: { 'Set-Cookie': 'a=b; Path=/' } },
    '/latin': typed('text/html; charset=ISO-8859-1', Buffer.from(links('/café'), 'latin1')),
    '/korean': typed('text/html', Buffer.from(`<meta charset="euc-kr">${links('/\xc7\xd1')}`, 'latin1')),
    '/large': `${' '.repeat(700_000)}${links('/from-large')}`,
    '/silent': { hangsUp: true },
  };
  return { ...pages, '/': links(...Object.keys(pages)) };
}

const markup = (origin) => ({
  '/': `<BASE href="/base/"><a href=bare>x</a><A HREF = 'single?a=1&amp;b=2#top'><img srcset="s1.png 1x, s2.png 2x" data-src="lazy.png">
    <!-- <a href="commented"> --><form action="search"><input value="/from/value.html"></form><iframe src="/frame"></iframe>
    <p style="background: url(inline.png)" onclick="go('/from/handler.html')"><object data="film.bin" codebase="/code/"></object>
    ${links('/a/a/a/a/a', '../../up', ' /spaced name ', '/UPPER', '/upper', 'mailto:a@b.test', 'http://[', `${origin('outside')}/page`)}
    <img src="${origin('outside')}/embedded.png"><img src="${origin('outside')}/private.png">`,
  '/frame': `<meta name="robots" content="nofollow">${links('/never')}`,
});

const guarded = (origin) => ({
  '/robots.txt': typed(
    'text/plain',
    `User-agent: *\nDisallow: /private\nAllow: /private/open\nDisallow: /*.pdf$\nSitemap: ${origin('guarded')}/map.xml\n`,
  ),
  '/map.xml': typed(
    'application/xml',
    `<?xml version="1.0"?><urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9"><url><loc>${origin('guarded')}/mapped</loc></url></urlset>`,
  ),
  '/': links('/private/a', '/private/open', '/paper.pdf', '/paper.pdf?x'),
});

export const SEEDED_SITES = ['manual', 'replies', 'markup', 'guarded'];

/** `origin` gives the start of a site's URLs. */
export const sitesOf = (origin) => ({
  manual: manual(),
  replies: replies(),
  markup: markup(origin),
  guarded: guarded(origin),
  outside: {
    '/robots.txt': typed('text/plain', 'User-agent: *\nDisallow: /private'),
    '/embedded.png': typed('image/png', 'far'),
  },
});

/** A page is HTML as a string, or has a `status`, `headers` and a `body`. */
export function answerWith(page = { status: 404 }, response) {
  const { status = 200, headers = {}, body = '', hangsUp } = typeof page === 'string' ? { body: page } : page;
  if (hangsUp) return void response.destroy();
  const length = 'Transfer-Encoding' in headers ? {} : { 'Content-Length': Buffer.byteLength(body) };
  response.writeHead(status, { 'Content-Type': 'text/html', ...length, ...headers }).end(body);
}
