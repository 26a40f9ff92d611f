import type { AddressInfo } from 'node:net';
import type { FastifyInstance } from 'fastify';
import { ValueError } from '../container/index.js';
import type { JobOptions } from '../engine/index.js';
import { guardWith } from './guard/guard.js';
import { basicScheme, DigestScheme, type Login } from './guard/login.js';
import { JobList } from './jobs/job-list.js';
import { makeServer } from './make-server.js';
import { loadIdentity, type Keystore } from './tls/identity.js';

export interface EngineOptions {
  login: Login;
  scheme: 'digest' | 'basic';
  /** Empty for all addresses. */
  hosts: string[];
  port: number;
  jobsDir: string;
  keystore: Keystore | undefined;
  jobOptions: JobOptions;
  /** A client has asked the engine to end. */
  exitAsked(): void;
}

export interface Engine {
  jobs: JobList;
  port: number;
  certificateFile: string;
  /** Interrupts the running crawls, so that they can be continued. */
  close(): Promise<void>;
}

export async function startEngine({
  login,
  scheme,
  hosts,
  port,
  jobsDir,
  keystore,
  jobOptions,
  exitAsked,
}: EngineOptions): Promise<Engine> {
  const identity = loadIdentity(keystore);
  const systemProperties = { ...jobOptions.systemProperties };
  const jobs = new JobList(jobsDir, { ...jobOptions, systemProperties });
  const guard = guardWith(scheme === 'basic' ? basicScheme(login) : new DigestScheme(login));
  const servers: FastifyInstance[] = [];
  const close = async (): Promise<void> => {
    await Promise.all(servers.map((server) => server.close()));
    await Promise.all(jobs.all.map((job) => job.interrupt()));
  };

  for (const host of hosts.length > 0 ? hosts : ['::']) {
    const server = makeServer({ jobs, identity: identity.options, guard, exit: exitAsked });
    servers.push(server);
    try {
      // A machine without IPv6 has its IPv4 addresses only.
      await server
        .listen({ host, port })
        .catch((error: NodeJS.ErrnoException) =>
          hosts.length === 0 && error.code !== 'EADDRINUSE'
            ? server.listen({ host: '0.0.0.0', port })
            : Promise.reject(error),
        );
    } catch (error) {
      await close();
      throw new ValueError(`Cannot listen on ${host}, port ${port}: ${(error as Error).message}`);
    }
    port = (server.server.address() as AddressInfo).port;
  }
  systemProperties['heritrix.port'] ??= String(port);
  return { jobs, port, certificateFile: identity.file, close };
}
