import type { ChannelModel, ConfirmChannel } from 'amqplib';
import type { SettingOptions } from '../container/index.js';
import type { MainContext } from '../crawl/index.js';
import { Outage } from './outage.js';

const ANSWER_WITHIN_MS = 10_000;

export const LOCAL_BROKER = 'amqp://guest:guest@localhost:5672/%2f';

/** The message leaves the value out, as it holds a password. */
export const BROKER_URI: SettingOptions<string> = {
  check: (uri) => (URL.canParse(uri) && /^amqps?:/i.test(uri) ? undefined : 'expected an amqp: or amqps: URL'),
};

/** A connection that is made when needed, and again after a failure. An outage raises one alert. */
export class Broker {
  #connection: ChannelModel | undefined;
  #channel: ConfirmChannel | undefined;
  readonly #outage: Outage;

  constructor(
    private readonly uri: string,
    log: MainContext['log'],
    /** Runs on each new channel. */
    private readonly prepare?: (channel: ConfirmChannel) => Promise<void>,
  ) {
    this.#outage = new Outage(() => `The AMQP broker at ${new URL(uri).host}`, log);
  }

  get isResting(): boolean {
    return this.#outage.isResting;
  }

  /** True if the work was done. It never throws. */
  async use(work: (channel: ConfirmChannel) => Promise<void> | void = () => {}): Promise<boolean> {
    try {
      await inTime(work(this.#channel ?? (await this.#open())));
    } catch (error) {
      this.fail(error as Error);
      return false;
    }
    this.#outage.noteSuccess();
    return true;
  }

  fail(error: Error): void {
    this.#outage.noteFailure(error);
    void this.close();
  }

  async close(): Promise<void> {
    const [connection, channel] = [this.#connection, this.#channel];
    this.#connection = this.#channel = undefined;
    // Closing the channel first lets the acknowledgements on it go out.
    await inTime(channel?.close()).catch(() => {});
    await inTime(connection?.close()).catch(() => {});
  }

  async #open(): Promise<ConfirmChannel> {
    const { connect } = await import('amqplib');
    const connection = (this.#connection = await connect(this.uri, { timeout: ANSWER_WITHIN_MS }));
    const lost = (error = new Error('it closed the connection')): void => {
      if (this.#connection === connection) this.fail(error);
    };
    connection.on('error', lost).on('close', lost);
    const channel = await inTime(connection.createConfirmChannel());
    channel.on('error', lost);
    await inTime(this.prepare?.(channel));
    if (this.#connection !== connection) throw new Error('it closed the connection');
    return (this.#channel = channel);
  }
}

function inTime<T>(work: Promise<T> | T): Promise<T> {
  let timer: NodeJS.Timeout;
  const late = new Promise<never>((_, reject) => {
    timer = setTimeout(reject, ANSWER_WITHIN_MS, new Error(`no answer within ${ANSWER_WITHIN_MS / 1000} s`));
  });
  return Promise.race([work, late]).finally(() => clearTimeout(timer));
}
