// The classes that take the place of a job's own in a trial.
import { autowired, bean, classNameOf } from '../../container/index.js';
import { Query, type CrawlUri } from '../../crawl/index.js';
import { FetchDns, FetchHttp, type AddressSource } from '../../fetch/index.js';
import { DiskFrontier } from '../../frontier/index.js';
import { HttpError, playBack, type Call, type Outcome } from '../../http/index.js';
import { bytesOfReply, type ArchiveIndex } from '../../sources/index.js';

/** The workers' way to the index, which main holds. */
@bean('inheritrix.replay.Archive')
export class Archive {
  index: ArchiveIndex | undefined = undefined;
  readonly reply = new Query(([url, isPost]: [string, boolean]) => this.index?.find(url, isPost));
  readonly address = new Query((host: string) => this.index?.addressOf(host));
}

@bean(classNameOf(FetchHttp))
export class ReplayFetchHttp extends FetchHttp {
  readonly archive = autowired(Archive, 'Has the replies.');

  protected override async send(call: Call, uri: CrawlUri): Promise<Outcome> {
    const reply = await this.archive.value.reply.ask([uri.uri.href, uri.visit.httpMethod === 'POST']);
    if (reply === undefined) {
      uri.visit.annotate('notInArchive');
      return { ending: 'failed', error: new HttpError('java.net.ConnectException', 'The WARCs hold no reply') };
    }
    const outcome = await playBack(call, bytesOfReply(reply), reply.address ?? call.route.address ?? '');
    if (outcome.ending !== 'complete' || reply.truncated === undefined) return outcome;
    return { ...outcome, ending: reply.truncated === 'time' ? 'tooSlow' : 'tooLong' };
  }
}

class ArchivedAddresses implements AddressSource {
  readonly serverAddress = '0.0.0.0';
  archive!: () => Archive;

  async resolve(name: string): ReturnType<AddressSource['resolve']> {
    const address = await this.resolveBySystem(name);
    return address === undefined ? undefined : { name, ttl: 0, addresses: [address] };
  }

  resolveBySystem(name: string): Promise<string | undefined> {
    return this.archive().address.ask(name);
  }

  async close(): Promise<void> {}
}

@bean(classNameOf(FetchDns))
export class ReplayFetchDns extends FetchDns {
  readonly archive = autowired(Archive, 'Has the addresses.');

  constructor(addresses = new ArchivedAddresses()) {
    super(addresses);
    addresses.archive = () => this.archive.value;
  }
}

@bean(classNameOf(DiskFrontier))
export class ReplayFrontier extends DiskFrontier {
  override finish(uri: CrawlUri, now: number): void {
    uri.visit.rescheduleAt = 0;
    super.finish(uri, now);
  }

  /** A queue that rests at all keeps its precedence, so a rest is shortened and not dropped. */
  protected override restFor(milliseconds: number): number {
    return Math.min(milliseconds, 1);
  }
}
