import { spawnSync } from 'node:child_process';
import { readdirSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { startChild } from './children.js';
import { freePort } from './free-port.js';
import { cpuSecondsOf } from './proc-figures.js';
import { cacheFolder, findTool, HarnessError } from './tools.js';

const BROKER_SCRIPT = fileURLToPath(new URL('../../scripts/kafka-broker.sh', import.meta.url));

/** An empty Kafka broker on loopback. */
export async function startBroker(engine) {
  findTool('java');
  const folder = join(cacheFolder(), 'kafka');
  rmSync(folder, { recursive: true, force: true });
  const [port, controller] = [await freePort(), await freePort()];
  const settings = [
    `listeners=PLAINTEXT://127.0.0.1:${port},CONTROLLER://127.0.0.1:${controller}`,
    `controller.quorum.voters=1@127.0.0.1:${controller}`,
    'group.initial.rebalance.delay.ms=0',
  ];
  const outputFile = `${folder}.txt`;
  const { child, ended } = startChild([BROKER_SCRIPT, folder, String(port), ...settings], { outputFile });
  const flags = ['--cluster', `127.0.0.1:${port}`];
  while (spawnSync(process.execPath, [engine.script, 'cluster', 'status', 'none', ...flags]).status !== 2) {
    if (child.exitCode !== null) throw new HarnessError(`Kafka did not start. See ${outputFile}`);
    await sleep(500);
  }
  return {
    /** The engine as a node of the crawl with that name. */
    nodeOf: (name) => ({
      ...engine,
      commandFor: (...args) => [...engine.commandFor(...args), ...flags, '--cluster-name', name],
    }),
    stop: () => (child.kill('SIGKILL'), ended),
    cpuSeconds: () => cpuSecondsOf(child.pid),
    bytesOf: (topic) =>
      readdirSync(folder, { recursive: true })
        .filter((name) => name.includes(topic) && name.endsWith('.log'))
        .reduce((sum, name) => sum + statSync(join(folder, name)).size, 0),
  };
}
