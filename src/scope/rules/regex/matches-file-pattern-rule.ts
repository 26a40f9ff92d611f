import { bean, enumOf, perUri } from '../../../container/index.js';
import type { CrawlUri } from '../../../crawl/index.js';
import { MatchesRegexRule } from './matches-regex-rule.js';

const IMAGES = 'bmp gif jpg jpeg png svg tif tiff';
const AUDIO = 'aac aif aiff m3u m4a mid midi mp2 mp3 mp4 mpa ogg ra ram wav wma';
const VIDEO = 'asf asx avi flv mov mp4 mpeg mpg qt ram rm smil wmv';
const MISC = 'doc pdf ppt swf';

const extensions = (...groups: string[]) => new Set(groups.join(' ').split(' '));
const PRESETS = {
  ALL: extensions(IMAGES, AUDIO, VIDEO, MISC),
  IMAGES: extensions(IMAGES),
  AUDIO: extensions(AUDIO),
  VIDEO: extensions(VIDEO),
  MISC: extensions(MISC),
};

/** Holds for URIs that end in the extension of a kind of file. */
@bean('org.archive.modules.deciderules.MatchesFilePatternDecideRule')
export class MatchesFilePatternRule extends MatchesRegexRule {
  readonly usePreset = perUri(
    enumOf('ALL', 'IMAGES', 'AUDIO', 'VIDEO', 'MISC', 'CUSTOM'),
    'ALL',
    'The kind of file. Only CUSTOM uses `regex`.',
  );

  protected override holds(uri: CrawlUri): boolean {
    const preset = this.usePreset.for(uri);
    if (preset === 'CUSTOM') return super.holds(uri);
    const { href } = uri.uri;
    return PRESETS[preset].has(href.slice(href.lastIndexOf('.') + 1).toLowerCase());
  }
}
