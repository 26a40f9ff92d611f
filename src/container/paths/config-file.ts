import { mayExist } from '../../store/index.js';
import { bean } from '../declare/bean.js';
import { setting } from '../declare/setting.js';
import { ValueError } from '../problem.js';
import { beanOf } from '../values/collection-types.js';
import { string, textOf } from '../values/scalar-types.js';
import { describeRaw, hold, optional, valueType } from '../values/value-type.js';
import { ConfigPath } from './config-path.js';
import { ConfigString } from './config-string.js';
import { isKnownEncoding } from './encodings.js';
import { readLines } from './read-lines.js';
import { ReadSource } from './read-source.js';

/** A text file that a bean reads or writes. */
@bean('org.archive.spring.ConfigFile')
export class ConfigFile extends ConfigPath implements ReadSource {
  readonly encoding = setting(
    optional(string),
    null,
    'The encoding of a file that is neither UTF-8 nor UTF-16, such as EUC-KR.',
    {
      check: (label) =>
        label === undefined || isKnownEncoding(label) ? undefined : `"${label}" is not a known encoding`,
    },
  );

  get exists(): boolean {
    return !this.isEmpty && mayExist(this.resolve());
  }

  /** As in Heritrix, a file that does not exist has no lines. */
  lines(): Iterable<string> {
    if (!this.exists) return [];
    this.context?.onRead?.(this.resolve());
    return readLines(this.resolve(), this.encoding.value);
  }

  describe(): string {
    return this.resolve();
  }
}

export const file = valueType('file', (raw): ConfigFile => {
  if (raw instanceof ConfigFile) return raw;
  if (!(raw instanceof ConfigPath)) return hold(new ConfigFile(textOf(raw, 'the path of a file')));
  throw new ValueError(
    `expected a ConfigFile, but found ${describeRaw(raw)}`,
    'Use the class org.archive.spring.ConfigFile.',
  );
});

/** A `ConfigFile` or a `ConfigString`. As in Heritrix, plain text is the content itself, not the name of a file. */
export const readSource = valueType('text source', (raw): ReadSource =>
  typeof raw === 'string' ? hold(new ConfigString(raw)) : beanOf(ReadSource).convert(raw),
);
