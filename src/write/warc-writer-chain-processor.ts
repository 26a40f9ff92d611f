import { bean, beanOf, listOf, perUri, type Overlaid, type ValueType } from '../container/index.js';
import { isRecordSource, type CrawlUri } from '../crawl/index.js';
import type { WarcRecord } from '../warc/index.js';
import { RecordBuilder } from './builders/record-builder.js';
import { HttpResponseRecordBuilder } from './builders/http-response-record-builder.js';
import { RevisitRecordBuilder } from './builders/revisit-record-builder.js';
import { STANDARD_BUILDERS } from './builders/standard-builders.js';
import { WarcWriter } from './warc-writer.js';

const ownBuilder = beanOf(RecordBuilder);
const builder: ValueType<RecordBuilder> = {
  ...ownBuilder,
  convert: (raw) => (isRecordSource(raw) ? raw.recordBuilder : ownBuilder.convert(raw)),
};

/** Writes the records that a list of builders makes. */
@bean('org.archive.modules.writer.WARCWriterChainProcessor')
export class WarcWriterChainProcessor extends WarcWriter {
  readonly chain = perUri(
    listOf(builder),
    () => STANDARD_BUILDERS.map((Builder) => new Builder()),
    'The record builders, in the order that their records are written.',
  );

  override writesRevisits(subject: Overlaid): boolean {
    const has = (Builder: new () => RecordBuilder): boolean =>
      this.chain.for(subject).some((each) => each instanceof Builder);
    return has(RevisitRecordBuilder) || !has(HttpResponseRecordBuilder);
  }

  protected recordsOf(uri: CrawlUri): WarcRecord[] {
    const records: WarcRecord[] = [];
    for (const builder of this.chain.for(uri)) {
      if (builder.appliesTo(uri)) records.push(builder.build(uri, records[0]?.id));
    }
    return records;
  }
}
