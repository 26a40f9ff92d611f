import { execFileSync, spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { accessOf } from '../../../src/kafka/index.js';
import { KafkaClient } from '../../../src/kafka/loaded.js';
import { freePorts, until } from './fixtures.js';

const SCRIPT = fileURLToPath(new URL('../../../scripts/kafka-broker.sh', import.meta.url));

export const LOGIN = { user: 'crawler', password: 'secret-of-the-test', lastsMs: 1500 };

export const downloadKafka = (): void => void execFileSync(SCRIPT, ['--download'], { stdio: 'inherit' });

/** A real broker on loopback, with a plain listener, one that wants a login and one that wants a certificate. */
export class KafkaBroker {
  readonly folder = mkdtempSync(join(tmpdir(), 'inheritrix-kafka-'));
  /** Signed by itself, for 127.0.0.1. The broker shows it, and accepts it from clients. */
  readonly certificate = join(this.folder, 'certificate.pem');
  readonly key = join(this.folder, 'key.pem');
  plain = '';
  withLogin = '';
  withCertificate = '';
  #settings: string[] = [];
  #process: ChildProcess | undefined;

  async start(): Promise<void> {
    if (this.#settings.length === 0) await this.#configure();
    // Compiling less makes a short-lived broker start sooner.
    const env = { ...process.env, KAFKA_HEAP: '512m', JDK_JAVA_OPTIONS: '-XX:TieredStopAtLevel=1 -XX:+UseSerialGC' };
    const broker = (this.#process = spawn(SCRIPT, [this.folder, '9092', ...this.#settings], { env }));
    let output = '';
    for (const stream of [broker.stdout, broker.stderr]) stream.on('data', (text) => (output += text));
    const answers = () =>
      this.use((client) => client.greet()).then(
        () => true,
        () => false,
      );
    await until(async () => broker.exitCode !== null || (await answers()), 120_000);
    if (broker.exitCode !== null) throw new Error(`Kafka did not start:\n${output}`);
  }

  async kill(signal: NodeJS.Signals = 'SIGKILL'): Promise<void> {
    if (this.#process?.kill(signal)) await once(this.#process, 'exit');
  }

  async whileFrozen(work: () => Promise<void>): Promise<void> {
    this.#process!.kill('SIGSTOP');
    await work().finally(() => this.#process!.kill('SIGCONT'));
  }

  async remove(): Promise<void> {
    await this.kill();
    rmSync(this.folder, { recursive: true });
  }

  async use<T>(work: (client: KafkaClient) => Promise<T>): Promise<T> {
    const client = new KafkaClient(accessOf({ brokers: this.plain }), { milliseconds: 10_000 });
    return work(client).finally(() => client.close());
  }

  async #configure(): Promise<void> {
    const [plain, login, certificate, controller] = (await freePorts(4)).map((port) => `127.0.0.1:${port}`);
    [this.plain, this.withLogin, this.withCertificate] = [plain, login, certificate];
    const request = 'req -x509 -newkey rsa:2048 -nodes -subj /CN=broker -addext subjectAltName=IP:127.0.0.1';
    execFileSync('openssl', [...request.split(' '), '-keyout', this.key, '-out', this.certificate], { stdio: 'pipe' });
    const both = join(this.folder, 'both.pem');
    writeFileSync(both, readFileSync(this.key, 'utf8') + readFileSync(this.certificate, 'utf8'));
    const module = 'org.apache.kafka.common.security.plain.PlainLoginModule';
    this.#settings = [
      `listeners=PLAINTEXT://${plain},SASL_SSL://${login},SSL://${certificate},CONTROLLER://${controller}`,
      `controller.quorum.voters=1@${controller}`,
      'group.initial.rebalance.delay.ms=0',
      'group.min.session.timeout.ms=3000',
      'sasl.enabled.mechanisms=PLAIN',
      `listener.name.sasl_ssl.plain.sasl.jaas.config=${module} required user_${LOGIN.user}="${LOGIN.password}";`,
      `listener.name.sasl_ssl.plain.connections.max.reauth.ms=${LOGIN.lastsMs}`,
      'ssl.keystore.type=PEM',
      `ssl.keystore.location=${both}`,
      'ssl.truststore.type=PEM',
      `ssl.truststore.location=${this.certificate}`,
      'ssl.client.auth=required',
    ];
  }
}
