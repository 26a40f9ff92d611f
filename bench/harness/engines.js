import { randomUUID } from 'node:crypto';
import { existsSync, writeFileSync } from 'node:fs';
import { hostname } from 'node:os';
import { basename, dirname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { freePort } from './free-port.js';
import { getHeritrix } from './get-heritrix.js';
import { cacheFolder, findTool, HarnessError } from './tools.js';

/** Each checks that its engine can run, and gives the command that crawls a job folder to its end. */
export const engines = { heritrix, inheritrix };

function heritrix() {
  const java = findTool('java');
  const jars = getHeritrix();
  const home = cacheFolder('heritrix-home');
  const [logging, hosts] = [join(home, 'logging.properties'), join(home, 'hosts')];
  writeFileSync(logging, 'handlers=java.util.logging.ConsoleHandler\n.level=WARNING\n');
  return {
    name: 'heritrix',
    cwd: home,
    async commandFor(job, { dnsServer }) {
      // With a hosts file of its own, the JVM never asks the system's resolver.
      writeFileSync(hosts, `127.0.0.1 localhost ${hostname()}\n`);
      return [
        java,
        ...(process.env.JAVA_OPTS ?? '-Xmx2g').split(/\s+/).filter(Boolean),
        `-Ddns.server=${dnsServer}`,
        `-Djdk.net.hosts.file=${hosts}`,
        `-Dheritrix.home=${home}`,
        '-Djava.protocol.handler.pkgs=org.archive.net',
        ...['--class-path', join(jars, '*'), 'org.archive.crawler.Heritrix'],
        ...['--web-admin', `bench:${randomUUID()}`, '--web-port', String(await freePort())],
        ...['--logging-properties', logging, '--jobs-dir', dirname(job), '--run-job', basename(job)],
      ];
    },
  };
}

function inheritrix() {
  const script = resolve(process.env.INHERITRIX_BIN ?? fileURLToPath(import.meta.resolve('../../dist/inheritrix.js')));
  if (!existsSync(script)) throw new HarnessError(`${script} does not exist. Run npm run build.`);
  return {
    name: 'inheritrix',
    script,
    commandFor: (job, { dnsServer }) => [process.execPath, script, 'run', job, `-Ddns.server=${dnsServer}`],
  };
}
