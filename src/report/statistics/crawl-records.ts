import { hostKeyOf, Tally, type CrawlUri } from '../../crawl/index.js';
import type { State, Table } from '../../store/index.js';
import { asColumn } from '../escape-text.js';
import { mimeTypeOf } from '../mime-type.js';
import { Distribution } from './distribution.js';
import { SeedRecords } from './seed-records.js';

/** The statistics that grow with the crawl. Keys are already fit to be columns of a report. */
export class CrawlRecords {
  readonly seeds: SeedRecords;
  readonly mimeTypes: Distribution;
  readonly statusCodes: Distribution;
  /** By source tag and host, with a space between them. */
  readonly sourceHosts: Distribution;
  /** The successful URIs of each source tag. */
  readonly sources: Table<Tally>;

  constructor(state: State) {
    this.seeds = new SeedRecords(state);
    this.mimeTypes = new Distribution(state, 'mime');
    this.statusCodes = new Distribution(state, 'code');
    this.sourceHosts = new Distribution(state, 'src');
    this.sources = state.table('tag', {
      encode: (tally) => tally.toNumbers().join(),
      decode: (text) => Tally.fromNumbers(text.split(',').map(Number)),
    });
  }

  countReply({ status, visit }: CrawlUri): void {
    this.statusCodes.add(String(status));
    this.mimeTypes.add(mimeTypeOf(visit.contentType), visit.contentSize);
  }

  countSource(uri: CrawlUri): void {
    const { sourceTag } = uri;
    if (sourceTag === undefined) return;
    this.sourceHosts.add(`${asColumn(sourceTag)} ${asColumn(hostKeyOf(uri.uri))}`);
    const tally = this.sources.get(sourceTag) ?? new Tally();
    tally.count(uri, 'succeeded');
    this.sources.put(sourceTag, tally);
  }
}
