import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { extname, join, sep } from 'node:path';

const SITE = join(import.meta.dirname, 'site');
const TYPES = {
  '.css': 'text/css',
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript',
  '.json': 'application/json',
  '.svg': 'image/svg+xml',
  '.txt': 'text/plain',
  '.xml': 'application/xml',
};

/** Serves the example site on a free port of 127.0.0.1, and gives the listening server. */
export async function serveSite() {
  const files = new Map(
    readdirSync(SITE, { recursive: true })
      .filter((name) => extname(name) in TYPES)
      .map((name) => [`/${name.replaceAll(sep, '/')}`, readFileSync(join(SITE, name), 'utf8')]),
  );
  const server = createServer((request, response) => {
    const path = request.url.split('?')[0].replace(/\/$/, '/index.html');
    if (path === '/favicon.ico') response.writeHead(301, { Location: '/lighthouse.svg' }).end();
    else if (!files.has(path)) response.writeHead(404, { 'Content-Type': 'text/plain' }).end('Not found\n');
    else {
      response.setHeader('Content-Type', TYPES[extname(path)]);
      // Sitemaps need absolute URLs, and the port differs with every run.
      response.end(files.get(path).replaceAll('{origin}', `http://127.0.0.1:${server.address().port}`));
    }
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return server;
}
