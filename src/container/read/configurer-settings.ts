import { ignored, setting } from '../declare/setting.js';
import { isKnownEncoding } from '../paths/encodings.js';
import { listOf } from '../values/collection-types.js';
import { boolean, enumOf, int, string } from '../values/scalar-types.js';
import { mapped, optional, valueType } from '../values/value-type.js';

const commaSeparated = mapped(listOf(string), (texts) =>
  texts.flatMap((text) => text.split(',')).filter((text) => text.trim()),
);
const MODES = ['NEVER', 'FALLBACK', 'OVERRIDE', 'ENVIRONMENT'] as const;
const mode = valueType('system properties mode', (raw) => {
  const text = string.convert(raw).trim();
  return enumOf(...MODES).convert(
    /^[0-2]$/.test(text) ? MODES[Number(text)] : text.replace('SYSTEM_PROPERTIES_MODE_', ''),
  );
});

/** Spring's `PropertiesFactoryBean`, and what the configurers share with it. */
export class PropertiesSettings {
  readonly properties = setting(string, '', 'Entries given in the config itself.', { aliases: ['propertiesArray'] });
  readonly locations = setting(commaSeparated, [], 'Properties files. Later ones win.', { aliases: ['location'] });
  readonly localOverride = setting(boolean, false, 'Whether entries in the config win over those from elsewhere.');
  readonly ignoreResourceNotFound = setting(boolean, false, 'Whether a missing file is only a warning.');
  readonly fileEncoding = setting(optional(string), null, 'The encoding of the files, instead of ISO-8859-1.', {
    check: (label) =>
      label === undefined || isKnownEncoding(label) ? undefined : `"${label}" is not a known encoding`,
  });
  readonly order = setting(int, 2 ** 31 - 1, 'Configurers with lower numbers act first.');
  readonly singleton = ignored(boolean, true, 'The entries are read once.');
}

export class OverrideSettings extends PropertiesSettings {
  readonly beanNameSeparator = setting(string, '.', 'What ends the name of the bean in a key.');
  readonly ignoreInvalidKeys = setting(boolean, false, 'Whether a key that names nothing is only a warning.');
}

export class PlaceholderSettings extends PropertiesSettings {
  readonly placeholderPrefix = setting(string, '${', 'What opens a placeholder.', { check: notEmpty });
  readonly placeholderSuffix = setting(string, '}', 'What closes a placeholder.', { check: notEmpty });
  readonly valueSeparator = setting(string, ':', 'What stands between a name and its default.');
  readonly ignoreUnresolvablePlaceholders = setting(
    boolean,
    false,
    'Whether a placeholder without a value stays as it is.',
  );
  readonly trimValues = setting(boolean, false, 'Whether values lose the spaces around them.');
  readonly nullValue = setting(string, '', 'The text that stands for null.');
  readonly searchSystemEnvironment = setting(
    boolean,
    true,
    'Whether environment variables count as system properties.',
  );
  readonly systemPropertiesMode = setting(
    optional(mode),
    null,
    'Whether system properties count never, last or first.',
    {
      aliases: ['systemPropertiesModeName'],
    },
  );
}

function notEmpty(text: string): string | undefined {
  return text === '' ? 'it cannot be empty' : undefined;
}
