import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { userInfo } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { startChild } from './children.js';
import { freePort } from './free-port.js';
import { serveDns } from './serve-dns.js';
import { cacheFolder, findTool, HarnessError, runTool } from './tools.js';

const TYPES = `text/html html htm; text/css css; text/plain txt; text/xml xml; application/javascript js;
    application/json json; application/pdf pdf; image/png png; image/gif gif; image/jpeg jpg jpeg;
    image/svg+xml svg; image/x-icon ico;`;

/** A test web on nginx, where `NAME-0.test`, `NAME-1.test` and so on all show the site of that name. */
export async function servePages(sites) {
  const nginx = findTool('nginx');
  const folder = mkdtempSync(join(cacheFolder('nginx'), 'run-'));
  const ports = { http: await freePort(), https: await freePort() };
  const selfSigned = 'req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:P-256 -subj /CN=bench.test';
  runTool('openssl', [...selfSigned.split(' '), '-keyout', 'key.pem', '-out', 'certificate.pem'], folder);
  writeFileSync(join(folder, 'nginx.conf'), configOf(sites, ports));
  const outputFile = join(folder, 'output.txt');
  const command = [nginx, '-p', folder, '-c', 'nginx.conf', '-e', 'stderr'];
  const { child, ended } = startChild(command, { outputFile, lastSignal: 'SIGTERM' });
  // The pid file appears once the ports are open.
  for (let tries = 0; !existsSync(join(folder, 'nginx.pid')); tries++) {
    if (tries === 200 || child.exitCode !== null) {
      throw new HarnessError(`nginx did not start:\n${readFileSync(outputFile, 'utf8')}`);
    }
    await sleep(50);
  }
  const dns = await serveDns();
  return {
    dnsServer: dns.address,
    ports,
    async stop() {
      dns.stop();
      child.kill();
      await ended;
      rmSync(folder, { recursive: true });
    },
  };
}

function configOf(sites, ports) {
  const servers = sites.map(
    ({ name, root }) => `server {
    listen 127.0.0.1:${ports.http};
    listen 127.0.0.1:${ports.https} ssl;
    server_name "~^${name}-\\d+\\.test$";
    root ${JSON.stringify(root)};
  }`,
  );
  const temporaries = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map((use) => `${use}_temp_path temp;`);
  // Started by root, nginx would otherwise serve as a user who cannot read the cache folder.
  const user = process.getuid() === 0 ? `user ${userInfo().username};` : '';
  return `${user}
daemon off;
pid nginx.pid;
error_log stderr crit;
events { worker_connections 1000; }
http {
  types { ${TYPES} }
  default_type application/octet-stream;
  access_log off;
  sendfile on;
  ssl_protocols TLSv1.2 TLSv1.3;
  ssl_certificate certificate.pem;
  ssl_certificate_key key.pem;
  ${temporaries.join('\n  ')}
  ${servers.join('\n  ')}
}
`;
}
