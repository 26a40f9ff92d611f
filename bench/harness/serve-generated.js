import { once } from 'node:events';
import { createServer } from 'node:http';
import { serveDns } from './serve-dns.js';

/** A test web whose every host answers with `respond(request, response)`, and by default has no robots.txt. */
export async function serveGenerated(respond, { hasRobotsTxt = false } = {}) {
  const server = createServer((request, response) => {
    if (request.url === '/robots.txt' && !hasRobotsTxt) response.writeHead(404).end();
    else respond(request, response);
  });
  await once(server.listen({ port: 0, host: '127.0.0.1', backlog: 16_384 }), 'listening');
  const dns = await serveDns();
  return {
    dnsServer: dns.address,
    ports: { http: server.address().port },
    stop() {
      dns.stop();
      server.close().closeAllConnections();
    },
  };
}

export function sendLinks(response, paths) {
  const links = [...paths].map((path, item) => `<a href="${path}">${item}</a>`);
  response.writeHead(200, { 'Content-Type': 'text/html' }).end(`<!doctype html>${links.join('\n')}`);
}
