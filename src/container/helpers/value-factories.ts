import { resolve } from 'node:path';
import { bean, type BeanClass } from '../declare/bean.js';
import { ignored, setting, unsupported } from '../declare/setting.js';
import { staticField } from '../expressions/static-field.js';
import { ValueError } from '../problem.js';
import { findTarget, readTarget } from '../property-path.js';
import { elementsOf, entriesOf } from '../values/collection-types.js';
import { pattern } from '../values/java-types.js';
import { anyValue, boolean, double, int, long, string } from '../values/scalar-types.js';

const SPRING = 'org.springframework.beans.factory.config.';

/** A class of Java or Spring that a config uses to spell a plain value. Other beans get its product. */
export abstract class ValueFactory {
  beanName = '';
  /** The static methods that `factory-method` may name. */
  readonly methods: readonly string[] = [];

  abstract product(beanNamed: (name: string) => unknown): unknown;
}

/** Java's collection constructors take either a collection to copy or a capacity. */
const isCapacity = (raw: unknown) => typeof raw === 'bigint' || (typeof raw === 'string' && /^\s*\d+\s*$/.test(raw));

@bean('java.lang.String', 'java.net.URI', 'java.net.URL')
class Text extends ValueFactory {
  static readonly constructorArgs = ['value'];
  override readonly methods = ['valueOf', 'create'];
  readonly value = setting(string, '', 'The text.', { aliases: ['original'] });

  product(): string {
    return this.value.value;
  }
}

@bean('java.lang.Long', 'java.lang.Integer', 'java.lang.Short')
class WholeNumber extends ValueFactory {
  static readonly constructorArgs = ['value'];
  override readonly methods = ['valueOf', 'parseInt', 'parseLong'];
  readonly value = setting(long, 0, 'The number.', { required: true });

  product(): bigint {
    return BigInt(Math.min(this.value.value, 2 ** 63 - 1024));
  }
}

@bean('java.lang.Double', 'java.lang.Float')
class RealNumber extends ValueFactory {
  static readonly constructorArgs = ['value'];
  override readonly methods = ['valueOf', 'parseDouble', 'parseFloat'];
  readonly value = setting(double, 0, 'The number.', { required: true });

  product(): number {
    return this.value.value;
  }
}

@bean('java.lang.Boolean')
class Truth extends ValueFactory {
  static readonly constructorArgs = ['value'];
  override readonly methods = ['valueOf', 'parseBoolean'];
  readonly value = setting(boolean, false, 'True or false.', { required: true });

  product(): boolean {
    return this.value.value;
  }
}

@bean('java.io.File')
class FileName extends ValueFactory {
  static readonly constructorArgs = ['pathname', 'child'];
  readonly pathname = setting(string, '', 'The path, or the folder of the child.', {
    aliases: ['parent'],
    required: true,
  });
  readonly child = setting(string, '', 'A path inside the folder.');

  product(): string {
    const joined = this.child.isSet ? `${this.pathname.value}/${this.child.value}` : this.pathname.value;
    return joined.startsWith('/') ? resolve(joined) : joined;
  }
}

/** The bits of Java's `Pattern` flags, from the lowest, as inline flags. 16 and 128 have none. */
const FLAG_LETTERS = 'dixm-su-U';
const LITERAL = 16;

@bean('java.util.regex.Pattern')
class CompiledPattern extends ValueFactory {
  static readonly constructorArgs = ['regex', 'flags'];
  override readonly methods = ['compile'];
  readonly regex = setting(string, '', 'The regular expression.', { required: true });
  readonly flags = setting(int, 0, "The sum of Java's flags.", {
    min: 0,
    max: 511,
    check: (flags) => (flags & 128 ? 'the flag CANON_EQ is not supported' : undefined),
  });

  product(): unknown {
    const flags = this.flags.value;
    const letters = [...FLAG_LETTERS].filter((letter, bit) => letter !== '-' && flags & (1 << bit)).join('');
    const source = flags & LITERAL ? `\\Q${this.regex.value.replaceAll('\\E', '\\E\\\\E\\Q')}\\E` : this.regex.value;
    return pattern.convert(letters ? `(?${letters})${source}` : source);
  }
}

@bean(
  `${SPRING}ListFactoryBean`,
  'java.util.ArrayList',
  'java.util.LinkedList',
  'java.util.Vector',
  'java.util.concurrent.CopyOnWriteArrayList',
)
class ListFactory extends ValueFactory {
  static readonly constructorArgs = ['sourceList'];
  readonly sourceList = setting(anyValue, [], 'The elements.', { aliases: ['c'] });
  readonly targetListClass = ignored(string, '', 'All lists are alike here.');

  product(): unknown {
    const source = this.sourceList.value;
    return Array.isArray(source) ? source : isCapacity(source) ? [] : elementsOf(source);
  }
}

const SORTED_CLASS = /\.(Tree|ConcurrentSkipList)(Set|Map)\s*$/;
const CLASS_DOC = 'A Java class. One that sorts, such as TreeMap, does so here; any other keeps the written order.';

@bean(`${SPRING}SetFactoryBean`, 'java.util.HashSet', 'java.util.LinkedHashSet')
class SetFactory extends ValueFactory {
  static readonly constructorArgs = ['sourceSet'];
  readonly sourceSet = setting(anyValue, [], 'The elements.', { aliases: ['c'] });
  readonly targetSetClass = setting(string, '', CLASS_DOC);

  product(): unknown[] {
    const elements = isCapacity(this.sourceSet.value) ? [] : [...new Set(elementsOf(this.sourceSet.value))];
    return this.isSorted ? elements.sort() : elements;
  }

  protected get isSorted(): boolean {
    return SORTED_CLASS.test(this.targetSetClass.value);
  }
}

@bean('java.util.TreeSet')
class SortedSetFactory extends SetFactory {
  protected override get isSorted(): boolean {
    return true;
  }
}

@bean(
  `${SPRING}MapFactoryBean`,
  'java.util.HashMap',
  'java.util.LinkedHashMap',
  'java.util.Properties',
  'java.util.concurrent.ConcurrentHashMap',
)
class MapFactory extends ValueFactory {
  static readonly constructorArgs = ['sourceMap'];
  readonly sourceMap = setting(anyValue, new Map(), 'The entries.', { aliases: ['m'] });
  readonly targetMapClass = setting(string, '', CLASS_DOC);

  product(): Map<string, unknown> {
    const source = this.sourceMap.value;
    const map =
      source instanceof Map ? (source as Map<string, unknown>) : new Map(isCapacity(source) ? [] : entriesOf(source));
    return this.isSorted ? new Map([...map].sort(([a], [b]) => (a < b ? -1 : 1))) : map;
  }

  protected get isSorted(): boolean {
    return SORTED_CLASS.test(this.targetMapClass.value);
  }
}

@bean('java.util.TreeMap')
class SortedMapFactory extends MapFactory {
  protected override get isSorted(): boolean {
    return true;
  }
}

@bean(`${SPRING}PropertyPathFactoryBean`)
class PropertyPathFactory extends ValueFactory {
  readonly targetObject = setting(anyValue, null, 'The bean to read from.');
  readonly targetBeanName = setting(string, '', 'The name of the bean to read from.');
  readonly propertyPath = setting(string, '', 'The property to read.');
  readonly path = setting(
    string,
    '',
    "The bean's name and the property. Without any of these settings, this bean's own name is the path.",
  );
  readonly resultType = ignored(string, '', 'The setting that takes the value converts it.');

  product(beanNamed: (name: string) => unknown): unknown {
    if (this.targetObject.isSet || this.targetBeanName.isSet) {
      const target = this.targetObject.isSet ? this.targetObject.value : beanNamed(this.targetBeanName.value.trim());
      return readTarget(findTarget(target, this.propertyPath.value.trim()));
    }
    const [, name, path] = /^([^.]+)\.(.+)$/.exec(this.path.value.trim() || this.beanName) ?? [];
    if (name === undefined || path === undefined)
      throw new ValueError('it names no property', 'Set targetBeanName and propertyPath.');
    return readTarget(findTarget(beanNamed(name), path));
  }
}

@bean(`${SPRING}FieldRetrievingFactoryBean`)
class ConstantFactory extends ValueFactory {
  readonly staticField = setting(
    string,
    '',
    "The class and name of a constant. Without any setting, this bean's own name.",
  );
  readonly targetClass = setting(string, '', 'The class of the constant.');
  readonly targetField = setting(string, '', 'The name of the constant.');
  readonly targetObject = unsupported(anyValue, null, 'Use a PropertyPathFactoryBean to read from another bean.');

  product(): unknown {
    const inParts = this.targetClass.isSet && `${this.targetClass.value.trim()}.${this.targetField.value.trim()}`;
    return staticField(inParts || this.staticField.value.trim() || this.beanName);
  }
}

export const valueFactories: readonly BeanClass[] = [
  Text,
  WholeNumber,
  RealNumber,
  Truth,
  FileName,
  CompiledPattern,
  ListFactory,
  SetFactory,
  SortedSetFactory,
  MapFactory,
  SortedMapFactory,
  PropertyPathFactory,
  ConstantFactory,
];
