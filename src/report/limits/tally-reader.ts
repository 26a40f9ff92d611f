import { Attachment, hostKeyOf, Query, serverKeyOf, type CrawlUri } from '../../crawl/index.js';

/** The keys under which a URI is counted. */
export interface TallyKeys {
  server: string | undefined;
  host: string | undefined;
  queue: string;
  source: string | undefined;
}

export const tallyKeysOf = ({ uri, queueKey, sourceTag }: CrawlUri): TallyKeys => ({
  server: serverKeyOf(uri),
  host: hostKeyOf(uri),
  queue: queueKey,
  source: sourceTag,
});

/** Brings counts from main to a processor. They come with each dispatched URI; for a link, main has to be asked. */
export class TallyReader<T> {
  readonly attachment: Attachment<T | null>;
  readonly query: Query<TallyKeys, T | undefined>;

  constructor(read: (keys: TallyKeys) => T | undefined) {
    this.attachment = new Attachment((uri) => read(tallyKeysOf(uri)) ?? null);
    this.query = new Query(read);
  }

  for(uri: CrawlUri): T | undefined {
    const attached = uri.isVisited ? this.attachment.for(uri) : undefined;
    return attached === undefined ? this.query.askNow(tallyKeysOf(uri)) : (attached ?? undefined);
  }
}
