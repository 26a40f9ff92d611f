import type { ChannelModel, ConfirmChannel } from 'amqplib';
import type { SettingOptions } from '../container/index.js';
import type { MainContext } from '../crawl/index.js';
import { Outage } from './outage.js';
import type { Outcome } from './outcome.js';

const ANSWER_WITHIN_MS = 10_000;
/** The reply codes for a lack of permission, a missing exchange, and a declaration or message that does not fit. */
const REFUSALS = ['403', '404', '406'];
/** The library's words for a refused login or virtual host. */
const NOT_ADMITTED = /ACCESS.REFUSED|Expected ConnectionOpenOk/;
const LONG_OUTAGE_MS = 10 * 60_000;
const UNTRUSTED = /SELF_SIGNED_CERT|UNABLE_TO_(VERIFY_LEAF|GET_ISSUER)/;
const HOW_TO_TRUST = 'To trust its certificate, name a PEM file in NODE_EXTRA_CA_CERTS.';

export const LOCAL_BROKER = 'amqp://guest:guest@localhost:5672/%2f';

/** The message leaves the value out, as it holds a password. */
export const BROKER_URI: SettingOptions<string> = {
  check: (uri) => (URL.canParse(uri) && /^amqps?:/i.test(uri) ? undefined : 'expected an amqp: or amqps: URL'),
};

export type BrokerHost = Pick<MainContext, 'log' | 'control'>;

interface Link {
  connection: ChannelModel;
  /** Destroys the socket, which the library only ever ends. */
  cutOff: AbortController;
  channel?: ConfirmChannel;
  /** The broker reads nothing from it while it is short of memory or disk. */
  isBlocked?: boolean;
  unblockedAt?: number;
  /** Why the broker has closed the channel. What was under way learns only that it is closed. */
  refusal?: Error;
}

/** A connection that is made when needed, and again after a failure. An outage raises one alert. */
export class Broker {
  #link: Link | undefined;
  #isWorking = false;
  #isGivenUp = false;
  #isNotAdmitted = false;
  readonly #outage: Outage;

  constructor(
    private readonly uri: string,
    private readonly main: BrokerHost,
    /** Runs on each new channel. */
    private readonly prepare?: (channel: ConfirmChannel) => Promise<void>,
    private readonly answerWithinMs = ANSWER_WITHIN_MS,
  ) {
    this.#outage = new Outage(() => `The AMQP broker at ${new URL(uri).host}`, main.log);
  }

  get isResting(): boolean {
    return this.#outage.isResting;
  }

  /** After a failure: whether it is more than a passing outage. */
  get seemsLost(): boolean {
    return this.#isNotAdmitted || this.#outage.lastedMs >= LONG_OUTAGE_MS;
  }

  /** A refusal that the caller takes on is no outage. Any other counts as a failure. It never throws. */
  async use(
    work: (channel: ConfirmChannel) => Promise<void> | void = () => {},
    takesOn: (refusal: Error) => boolean = () => false,
  ): Promise<Outcome> {
    if (this.#isGivenUp) return { status: 'failed' };
    let link = this.#link;
    this.#isWorking = true;
    try {
      link ??= await this.#open();
      await this.#inTime(link, work(link.channel!));
    } catch (error) {
      const { isBlocked = false, refusal } = link ?? this.#link ?? {};
      // A new connection would only be blocked too, with a further copy of each message in it.
      this.#isGivenUp = isBlocked && this.main.control.isStopping;
      if (refusal && takesOn(refusal)) return this.close().then(() => ({ status: 'refused', reason: refusal.message }));
      if (refusal) this.fail(refusal, 'Correct the job or the broker.');
      else this.fail(error as Error, UNTRUSTED.test(codeOf(error)) ? HOW_TO_TRUST : undefined);
      return { status: 'failed' };
    } finally {
      this.#isWorking = false;
    }
    this.#outage.noteSuccess();
    return { status: 'done' };
  }

  fail(error: Error, remedy?: string): void {
    this.#isNotAdmitted = NOT_ADMITTED.test(error.message);
    this.#outage.noteFailure(error, remedy);
    void this.close();
  }

  async close(): Promise<void> {
    const link = this.#link;
    this.#link = undefined;
    if (link === undefined) return;
    const sayGoodbye = async (): Promise<void> => {
      // Closing the channel first lets the acknowledgements on it go out.
      await link.channel?.close().catch(() => {});
      await link.connection.close();
    };
    if (!link.isBlocked) await this.#inTime(undefined, sayGoodbye()).catch(() => {});
    link.cutOff.abort();
  }

  async #open(): Promise<Link> {
    const { connect } = await import('amqplib');
    const cutOff = new AbortController();
    const socketOptions = { timeout: this.answerWithinMs, signal: cutOff.signal };
    const connection = await connect(this.uri, socketOptions);
    const link: Link = (this.#link = { connection, cutOff });
    const lost = (error = new Error('it closed the connection')): void => {
      if (this.#link === link) this.fail(error);
    };
    connection.on('error', lost).on('close', lost);
    connection.on('unblocked', () => Object.assign(link, { isBlocked: false, unblockedAt: performance.now() }));
    connection.on('blocked', (reason) => {
      link.isBlocked = true;
      this.#outage.noteFailure(new Error(`it takes no messages while it is ${reason}`));
    });
    const channel = await this.#inTime(link, connection.createConfirmChannel());
    channel.on('error', (error: Error) => {
      if (this.#isWorking && REFUSALS.includes(codeOf(error))) link.refusal = error;
      else lost(error);
    });
    await this.#inTime(link, this.prepare?.(channel));
    if (this.#link !== link) throw new Error('it closed the connection');
    link.channel = channel;
    return link;
  }

  /** A blocked broker still takes what it was sent, so it is waited for until the crawl ends. */
  #inTime<T>(link: Link | undefined, work: Promise<T> | T): Promise<T> {
    const { answerWithinMs } = this;
    let timer: NodeJS.Timeout;
    const late = new Promise<never>((_, reject) => {
      timer = setTimeout(() => {
        const isJustUnblocked = performance.now() < (link?.unblockedAt ?? -Infinity) + answerWithinMs;
        if (link?.isBlocked ? !this.main.control.isStopping : isJustUnblocked) timer.refresh();
        else reject(new Error(`no answer within ${answerWithinMs / 1000} s`));
      }, answerWithinMs);
    });
    return Promise.race([work, late]).finally(() => clearTimeout(timer));
  }
}

const codeOf = (error: unknown): string => String((error as NodeJS.ErrnoException).code);
