import { createHash } from 'node:crypto';
import { bean, long, pattern, perUri } from '../container/index.js';
import { Processor, type CrawlUri } from '../crawl/index.js';
import { base32, UTF8 } from '../java/index.js';
import { CONTENT_CUT } from './content-extractor.js';

/** Replaces the digest of a text by one that leaves out the parts that change with every fetch. */
@bean('org.archive.modules.extractor.HTTPContentDigest')
export class HttpContentDigest extends Processor {
  readonly stripRegex = perUri(pattern, '', 'Each match counts as one space. If empty, all the text counts.');
  readonly maxSizeToDigest = perUri(long, 1_048_576, 'A larger reply keeps its digest; -1 is no limit.');

  protected override appliesTo(uri: CrawlUri): boolean {
    const limit = this.maxSizeToDigest.for(uri);
    return uri.visit.contentType.startsWith('text') && (limit < 0 || uri.visit.contentSize <= limit);
  }

  protected handle(uri: CrawlUri): void {
    const { visit } = uri;
    const { recording } = visit;
    if (recording === undefined) return;
    const text = recording.text();
    if (recording.contentFailure !== undefined) return visit.addNonFatalFailure(recording.contentFailure);
    // The digest of a beginning would pass different documents off as duplicates.
    if (recording.contentCut) return visit.annotate(CONTENT_CUT);
    const strip = this.stripRegex.for(uri);
    const kept = strip.source === '' ? text : strip.replaceAll(text, ' ');
    visit.digest = `SHA1:${base32(createHash('sha1').update(UTF8.encode(kept)).digest())}`;
  }
}
