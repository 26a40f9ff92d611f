import { existsSync } from 'node:fs';
import { mayExist } from '../../store/index.js';
import { parseProperties, PropertiesError } from '../../java/index.js';
import { requireSetting } from '../declare/find-setting.js';
import { evaluateTemplate } from '../expressions/evaluate-template.js';
import { canonicalName, textNode, type BeanDefinition, type ConfigModel, type ValueNode } from '../model.js';
import { withParents } from '../parent-definitions.js';
import { sniffUnicode } from '../paths/encodings.js';
import { problemOf, ValueError, type Origin } from '../problem.js';
import { decodeAll } from '../xml/decode-xml.js';
import { attributeOf } from '../xml/parse-xml.js';
import { fileLineOf } from '../xml/text-lines.js';
import { SPRING_CONFIG } from './bean-reader.js';
import type { ConfigFiles } from './config-files.js';
import { PropertiesSettings } from './configurer-settings.js';
import { STANDARD_SYNTAX } from './placeholder-syntax.js';
import { fillPlaceholders, variableOf } from './placeholders.js';

export const PROPERTIES_FACTORY = `${SPRING_CONFIG}PropertiesFactoryBean`;

export type Entry = [key: string, value: ValueNode];

/** Gathers the entries of a configurer or of a `PropertiesFactoryBean`, each with the line that it stands on. */
export class PropertiesLoader {
  private readonly loading = new Set<BeanDefinition>();

  constructor(
    private readonly model: ConfigModel,
    private readonly files: ConfigFiles,
    private readonly fromFile = (text: string) => text,
  ) {}

  /** Fills `settings` from the definition. Of entries with the same key, the last counts. */
  load(definition: BeanDefinition, settings: PropertiesSettings, bean: string | undefined): Map<string, ValueNode> {
    if (this.loading.has(definition)) throw new ValueError('the properties refer to themselves');
    this.loading.add(definition);
    const attempt = (origin: Origin, action: () => Entry[]): Entry[] => {
      try {
        return action();
      } catch (error) {
        this.model.problems.push(problemOf(error, origin, bean));
        return [];
      }
    };
    const { properties, args } = withParents(definition, this.model);
    for (const { origin } of args)
      this.model.problems.push({ ...origin, bean, message: 'this class takes no <constructor-arg>' });
    const local = properties.flatMap(({ name, value, origin }) =>
      attempt(origin, () => {
        const [, setting] = requireSetting(settings, name, definition.className?.replace(/.*\./, ''));
        if (setting === settings.properties) return this.entriesOf(value, bean);
        setting.assign(this.plain(value), origin);
        return [];
      }),
    );
    const origin = settings.locations.origin ?? definition.origin;
    const fromFiles = settings.locations.value
      .flatMap((location) => attempt(origin, () => this.read(location, settings, origin)))
      .map(([key, node]): Entry => [
        this.fromFile(key),
        node.kind === 'text' ? { ...node, text: this.fromFile(node.text) } : node,
      ]);
    this.loading.delete(definition);
    return new Map(settings.localOverride.value ? [...fromFiles, ...local] : [...local, ...fromFiles]);
  }

  /** A configurer acts before any bean exists, so its own settings are text or lists of text. */
  private plain(node: ValueNode): unknown {
    if (node.kind === 'null') return null;
    if (node.kind === 'list' || node.kind === 'set') return node.items.map((item) => this.plain(item));
    if (node.kind === 'text') return evaluateTemplate(node.text, { variables: this.model.variables });
    const isResource = node.kind === 'bean' && node.definition.className?.startsWith('org.springframework.core.io.');
    if (isResource && node.definition.args.length === 1) return this.plain(node.definition.args[0]!.value);
    throw new ValueError('expected text or a list of text');
  }

  private entriesOf(node: ValueNode, bean: string | undefined): Entry[] {
    switch (node.kind) {
      case 'null':
      case 'faulty':
        return [];
      case 'text':
        return this.parse(node.text, (line) => ({ file: node.origin.file, line: fileLineOf(node, line - 1) }));
      case 'map':
        return node.entries;
      case 'list':
      case 'set':
        return node.items.flatMap((item) => this.entriesOf(item, bean));
      default: {
        const named = 'name' in node ? this.model.beans.get(canonicalName(this.model, node.name)) : undefined;
        const definition = node.kind === 'bean' ? node.definition : named;
        if (definition?.className === PROPERTIES_FACTORY)
          return [...this.load(definition, new PropertiesSettings(), bean)];
        const source = definition?.properties.find(({ name }) => name === 'sourceMap')?.value;
        if (source?.kind === 'map') return source.entries;
        throw new ValueError('expected properties', 'Give a <value>, <props>, or a reference to <util:properties>.');
      }
    }
  }

  private parse(text: string, originOf: (line: number) => Origin): Entry[] {
    try {
      return parseProperties(text).map(({ key, value, line }) => [key, textNode(value, originOf(line))]);
    } catch (error) {
      if (!(error instanceof PropertiesError)) throw error;
      this.model.problems.push({
        ...originOf(error.line),
        message: error.message,
        remedy: 'Write \\\\ for a backslash.',
      });
      return [];
    }
  }

  private read(location: string, settings: PropertiesSettings, origin: Origin): Entry[] {
    const { model, files } = this;
    const syntax = { ...STANDARD_SYNTAX, lenient: settings.ignoreResourceNotFound.value };
    const filled = fillPlaceholders(location, (name) => variableOf(model.variables, name), syntax);
    // Heritrix starts from its own working directory, which a job that has moved cannot count on.
    return files.matching(filled, origin, model.jobDir, process.cwd()).flatMap((file): Entry[] => {
      if (settings.ignoreResourceNotFound.value && !existsSync(file)) {
        const cause = mayExist(file) ? 'is out of reach' : 'does not exist';
        model.notes.push({ ...origin, message: `${file} ${cause} and is skipped`, kind: 'warning' });
        return [];
      }
      if (file.endsWith('.xml')) {
        const entries = files.xml(file).children.filter(({ local }) => local === 'entry');
        return entries.map((entry) => [attributeOf(entry, 'key') ?? '', textNode(entry.text, entry.origin)]);
      }
      const bytes = files.bytes(file);
      const sniffed = sniffUnicode(bytes);
      const encoding = sniffed?.encoding ?? settings.fileEncoding.value;
      const text = encoding ? decodeAll(bytes.subarray(sniffed?.markLength), encoding) : bytes.toString('latin1');
      const doubtful = encoding ? /\ufffd/ : /[\x80-\xff]/;
      const line = text.split(/\r\n?|\n/).findIndex((each) => doubtful.test(each) && !/^\s*[#!]/.test(each)) + 1;
      const remedy = 'Set fileEncoding on the configurer to the encoding of the file.';
      if (line > 0 && encoding)
        model.problems.push({ file, line, message: `the line is not valid ${encoding}`, remedy });
      else if (line > 0)
        model.notes.push({
          file,
          line,
          message: 'the line is read as ISO-8859-1, as Java does',
          remedy,
          kind: 'warning',
        });
      return this.parse(text, (number) => ({ file, line: number }));
    });
  }
}
