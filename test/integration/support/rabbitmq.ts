import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { freePorts, until } from './fixtures.js';

/** Debian's own script. The one in /usr/sbin would switch to the system's account and folders. */
const SERVER = process.env.RABBITMQ_SERVER ?? '/usr/lib/rabbitmq/bin/rabbitmq-server';

export const hasRabbitMq = existsSync(SERVER);

export interface RabbitMq {
  port: number;
  url: string;
  stop(): Promise<void>;
}

/** A broker on loopback that shares no port, file or name service with any other on the machine. */
export async function startRabbitMq(): Promise<RabbitMq> {
  const folder = mkdtempSync(join(tmpdir(), 'inheritrix-rabbitmq-'));
  const [port, peerPort, namesPort] = await freePorts(3);
  writeFileSync(
    join(folder, 'rabbitmq.conf'),
    `listeners.tcp.1 = 127.0.0.1:${port}\ndistribution.listener.interface = 127.0.0.1\n`,
  );
  const env = {
    PATH: process.env.PATH,
    HOME: folder,
    ERL_EPMD_ADDRESS: '127.0.0.1',
    ERL_EPMD_PORT: String(namesPort),
    RABBITMQ_NODENAME: 'test@localhost',
    RABBITMQ_DIST_PORT: String(peerPort),
    RABBITMQ_CONFIG_FILE: join(folder, 'rabbitmq.conf'),
    RABBITMQ_CONF_ENV_FILE: join(folder, 'none'),
    RABBITMQ_ENABLED_PLUGINS_FILE: join(folder, 'plugins'),
    RABBITMQ_MNESIA_BASE: folder,
    RABBITMQ_LOG_BASE: folder,
    RABBITMQ_LOGS: '-',
    RABBITMQ_SERVER_ADDITIONAL_ERL_ARGS: '+S 1:1 +sbwt none +sbwtdcpu none +sbwtdio none',
  };
  // Erlang would otherwise start this name service as a daemon, which outlives the test.
  const names = spawn('epmd', { env, stdio: 'ignore' });
  const server = spawn(SERVER, { env, cwd: folder, stdio: ['ignore', 'pipe', 'pipe'] });
  let output = '';
  for (const stream of [server.stdout, server.stderr]) stream.on('data', (text) => (output += text));
  const stop = async () => {
    await end(server);
    await end(names);
    rmSync(folder, { recursive: true });
  };
  const isUp = () => output.includes('Server startup complete');
  await until(() => isUp() || server.exitCode !== null, 240_000).catch(() => {});
  if (isUp()) return { port, url: `amqp://guest:guest@127.0.0.1:${port}/%2f`, stop };
  await stop();
  throw new Error(`RabbitMQ did not start:\n${output}`);
}

async function end(child: ChildProcess): Promise<void> {
  if (child.kill('SIGTERM')) await once(child, 'exit');
}
