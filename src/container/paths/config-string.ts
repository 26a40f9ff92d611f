import { bean } from '../declare/bean.js';
import { setting } from '../declare/setting.js';
import { string } from '../values/scalar-types.js';
import { ReadSource } from './read-source.js';

/** Text that stands in the config itself. */
@bean('org.archive.spring.ConfigString')
export class ConfigString extends ReadSource {
  static readonly constructorArgs = ['value'];
  readonly value = setting(string, null, 'The text.', { keepsSpaces: false });

  constructor(text?: string) {
    super();
    if (text !== undefined) this.value.fill(text);
  }

  *lines(): Iterable<string> {
    const text = this.value.value;
    let start = 0;
    for (const { index, 0: end } of text.matchAll(/\r\n?|\n/g)) {
      yield text.slice(start, index);
      start = index + end.length;
    }
    if (start < text.length) yield text.slice(start);
  }

  describe(): string {
    const origin = this.value.origin;
    return origin ? `the text at ${origin.file}:${origin.line}` : 'the text in the config';
  }
}
