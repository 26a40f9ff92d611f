import { readFileSync } from 'node:fs';
import { InvalidArgumentError, Option, type Command } from 'commander';
import type { Keystore, Login } from '../web/index.js';
import { ExitCode, UsageError } from './exit-code.js';
import { jobOptionsOf, withJobFlags, type JobFlags } from './job-options.js';
import { warn } from './printable.js';

/** Time for the client that asked for the exit to follow its redirect. */
const FAREWELL_MS = 1000;
const HERITRIX_FLAG = /^(-[abcjlprs]|--(web-|jobs-dir|run-job|checkpoint|ssl-params|proxy-|logging-|sni-))/;

interface ServeFlags extends JobFlags {
  webAdmin: string;
  webAuth: 'digest' | 'basic';
  webBindHosts: string;
  webPort: number;
  jobsDir: string;
  runJob?: string;
  checkpoint?: string;
  sslParams?: string;
  proxyHost?: string;
  proxyPort: number;
  loggingProperties?: string;
  sniHostCheck?: boolean;
}

/** Heritrix's flags without a command mean `serve`. NetarchiveSuite sends some with a space at the end. */
export function withImpliedServe(args: string[]): string[] {
  const isServe = args[0] === 'serve' || (args[0]?.startsWith('-') && args.some((arg) => HERITRIX_FLAG.test(arg)));
  return isServe ? ['serve', ...args.slice(args[0] === 'serve' ? 1 : 0).map((arg) => arg.trim())] : args;
}

export function addServeCommand(program: Command): void {
  withJobFlags(program.command('serve'))
    .description("run the engine, with Heritrix's REST API and a web console")
    .requiredOption(
      '-a, --web-admin <login>',
      'USER:PASSWORD, a password for the user admin, or @FILE that holds either',
    )
    .option('-b, --web-bind-hosts <hosts>', 'the addresses to listen on, between commas; / for all', 'localhost')
    .option('-p, --web-port <port>', 'the port to listen on', portArgument, 8443)
    .option('-j, --jobs-dir <folder>', 'the folder of the jobs', 'jobs')
    .option('-r, --run-job <name>', 'run this job, and exit when it ends')
    .option('-c, --checkpoint <name>', 'with --run-job: start from this checkpoint, or from "latest"')
    .option('-s, --ssl-params <file,storePassword,keyPassword>', 'the key and certificate, as PEM, PKCS#12 or JKS')
    .option('--web-auth <scheme>', 'digest or basic', schemeArgument, 'digest')
    .option('--proxy-host <host>', 'an HTTP proxy for all jobs')
    .option('--proxy-port <port>', "the proxy's port", portArgument, 8000)
    .addOption(new Option('-l, --logging-properties <file>').hideHelp())
    .addOption(new Option('--sni-host-check').hideHelp())
    .action(serve);
}

async function serve(flags: ServeFlags, command: Command): Promise<void> {
  // The title takes the place of the arguments, and so of the password, in the list of processes.
  process.title = 'inheritrix serve';
  if (flags.checkpoint !== undefined && flags.runJob === undefined)
    throw new UsageError('--checkpoint needs --run-job.');
  if (flags.loggingProperties !== undefined) warn('--logging-properties has no meaning here.');
  if (flags.sniHostCheck) warn('--sni-host-check has no meaning here: requests for any host name are answered.');
  if (flags.proxyHost === undefined && command.getOptionValueSource('proxyPort') === 'cli')
    warn('--proxy-port has no effect without --proxy-host.');
  const login = loginOf(flags.webAdmin);
  const hosts =
    flags.webBindHosts === '/' ? [] : flags.webBindHosts.split(',').map((host) => host.trim() || 'localhost');
  const jobOptions = jobOptionsOf(flags);
  for (const scheme of flags.proxyHost === undefined ? [] : ['http', 'https'])
    Object.assign(jobOptions.systemProperties!, {
      [`${scheme}.proxyHost`]: flags.proxyHost,
      [`${scheme}.proxyPort`]: String(flags.proxyPort),
    });

  const { runOneJob, startEngine } = await import('../web/index.js');
  let end!: (isOrderly: boolean) => void;
  const ended = new Promise<boolean>((resolve) => (end = resolve));
  const engine = await startEngine({
    login,
    scheme: flags.webAuth,
    hosts,
    port: flags.webPort,
    jobsDir: flags.jobsDir,
    keystore: flags.sslParams?.split(',') as Keystore | undefined,
    jobOptions,
    exitAsked: () => void setTimeout(end, FAREWELL_MS, true),
  });
  for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => end(flags.runJob === undefined));
  const host = hosts[0]?.replace(/.*:.*/, '[$&]') ?? 'localhost';
  console.log(
    `engine listening at port ${engine.port}\nThe console is at https://${host}:${engine.port}/engine, with the certificate in ${engine.certificateFile}.`,
  );
  try {
    const run = flags.runJob === undefined ? ended : runOneJob(engine.jobs, flags.runJob, flags.checkpoint);
    if (!(await Promise.race([ended, run]))) process.exitCode = ExitCode.Failed;
  } finally {
    await engine.close();
  }
}

function loginOf(given: string): Login {
  let text = given;
  try {
    if (given.startsWith('@')) text = readFileSync(given.slice(1), 'utf8').trim();
  } catch (error) {
    throw new UsageError(`The login cannot be read: ${(error as Error).message}`);
  }
  const [, user = 'admin', password = ''] = /^(?:([^:]*):)?(.*)$/.exec(text) ?? [];
  if (password === '') throw new UsageError('--web-admin needs one line with a password, or with USER:PASSWORD.');
  return { user, password };
}

function portArgument(text: string): number {
  if (/^\d{1,5}$/.test(text) && Number(text) < 65_536) return Number(text);
  throw new InvalidArgumentError('A port is a number up to 65535.');
}

function schemeArgument(text: string): string {
  if (/^(digest|basic)$/i.test(text)) return text.toLowerCase();
  throw new InvalidArgumentError('There are: digest, basic.');
}
