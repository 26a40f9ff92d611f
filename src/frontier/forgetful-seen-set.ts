import { bean } from '../container/index.js';
import { SeenSet } from './seen-set.js';

/** Takes every URI for new, so that a URI is crawled as often as it is found. */
@bean('org.archive.crawler.util.NoopUriUniqFilter')
export class ForgetfulSeenSet extends SeenSet {
  override get ignoresRepeats(): boolean {
    return false;
  }

  /** Only a continued launch asks, about seeds that it has queued already. */
  override has(): boolean {
    return true;
  }

  protected override remember(): boolean {
    return true;
  }
}
