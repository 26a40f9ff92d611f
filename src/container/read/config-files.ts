import { existsSync, readFileSync, statSync } from 'node:fs';
import { dirname, isAbsolute, join, posix, resolve } from 'node:path';
import { mayExist } from '../../store/index.js';
import type { ConfigModel } from '../model.js';
import { describeFileError } from '../paths/read-lines.js';
import { ConfigError, problemOf, ValueError, type Origin } from '../problem.js';
import { decodeAll, decodeXml } from '../xml/decode-xml.js';
import { attributeOf, parseXml, type XmlElement } from '../xml/parse-xml.js';
import { insertText } from '../xml/text-lines.js';
import { selectByPointer } from '../xml/xpointer.js';
import { hasWildcard, matchingPaths } from './matching-paths.js';

const MOST_READS = 2000;
const MOST_BYTES = 256 * 1024 * 1024;
const XINCLUDE = /^http:\/\/www\.w3\.org\/200[13]\/XInclude$/;

/** Reads the files that make up one config, and lists them in its model. */
export class ConfigFiles {
  private reads = 0;
  private bytesRead = 0;
  private readonly including: string[] = [];

  constructor(private readonly model: ConfigModel) {}

  /** The files that a Spring resource names, which may have wildcards. It is sought in each of `folders` in turn. */
  matching(location: string, origin: Origin, ...folders: string[]): string[] {
    // Spring reads the separators of Windows on every system.
    const { path, isUrl } = parseLocation(location.replaceAll('\\', '/'));
    const steps = posix.normalize(path).split('/');
    const first = steps.findIndex(hasWildcard);
    if (first < 0) return [locate({ path, isUrl }, folders)];
    const root = locate({ path: [...steps.slice(0, first), ''].join('/'), isUrl }, folders);
    const files = matchingPaths(root, steps.slice(first));
    if (files.length === 0)
      this.model.notes.push({
        ...origin,
        message: `${join(root, ...steps.slice(first))} matches no file`,
        kind: 'warning',
      });
    return files;
  }

  bytes(file: string): Buffer {
    const refuse = (cause: string) => new ValueError(`cannot read ${file}: ${cause}`);
    let status;
    try {
      status = statSync(file);
    } catch (error) {
      throw refuse(describeFileError(error));
    }
    if (!status.isFile()) throw refuse(status.isDirectory() ? 'it is a folder' : 'it is not a plain file');
    if (++this.reads > MOST_READS || (this.bytesRead += status.size) > MOST_BYTES) {
      throw new ConfigError([{ file, line: 0, message: `the config reads more than ${MOST_READS} files or 256 MiB` }]);
    }
    if (!this.model.files.includes(file)) this.model.files.push(file);
    try {
      return readFileSync(file);
    } catch (error) {
      throw refuse(describeFileError(error));
    }
  }

  /** The root element of a file, with its XInclude elements replaced. */
  xml(file: string): XmlElement {
    if (file.endsWith('.groovy')) {
      throw new ValueError(
        'configs in Groovy are not supported',
        'Write the same beans in Spring XML, as crawler-beans.cxml.',
      );
    }
    if (this.including.includes(file)) throw new ValueError(`${file} includes itself`);
    const root = parseXml(decodeXml(this.bytes(file), file, this.model.notes), file);
    this.including.push(file);
    try {
      this.expand(root);
    } finally {
      this.including.pop();
    }
    return root;
  }

  private expand(parent: XmlElement): void {
    if (!parent.children.some(isInclude)) return parent.children.forEach((child) => this.expand(child));
    const ownLength = parent.text.length;
    parent.children = parent.children.flatMap((child) => {
      if (!isInclude(child)) {
        this.expand(child);
        return [child];
      }
      const { text, children } = this.include(child);
      if (text !== '') insertText(parent, child.textOffset + parent.text.length - ownLength, text, child.origin.line);
      return children;
    });
  }

  private include(element: XmlElement): Pick<XmlElement, 'text' | 'children'> {
    let file: string | undefined;
    try {
      const stray = element.attributes.find(({ name }) => !['href', 'xpointer', 'parse', 'encoding'].includes(name));
      if (stray) throw new ValueError(`<${element.name}> has no attribute "${stray.name}"`);
      const href = attributeOf(element, 'href');
      if (!href) throw new ValueError(`<${element.name}> needs an href that names another file`);
      file = locate(parseLocation(unescapeUrl(href)), [dirname(element.origin.file)]);
      if (attributeOf(element, 'parse') === 'text') {
        const text = decodeAll(this.bytes(file), attributeOf(element, 'encoding') ?? 'UTF-8');
        return { text: text.replace(/^\ufeff/, ''), children: [] };
      }
      const pointer = attributeOf(element, 'xpointer');
      const selected = pointer ? selectByPointer(this.xml(file), pointer) : [this.xml(file)];
      if (selected.length === 0) throw new ValueError(`the xpointer "${pointer}" selects nothing in ${file}`);
      return { text: '', children: selected };
    } catch (error) {
      if (!(error instanceof ValueError)) throw error;
      const fallback = element.children.find((child) => child.local === 'fallback');
      // What was to be included is missing, so further faults would only mislead.
      if (!fallback) throw new ConfigError([problemOf(error, element.origin)]);
      if (file !== undefined && mayExist(file))
        this.model.notes.push({
          ...element.origin,
          message: `${error.message}, so the fallback is used`,
          kind: 'warning',
        });
      this.expand(fallback);
      return fallback;
    }
  }
}

const isInclude = ({ local, namespace }: XmlElement): boolean => local === 'include' && XINCLUDE.test(namespace);

interface Location {
  path: string;
  isUrl: boolean;
}

function parseLocation(location: string): Location {
  const [, scheme, rest] = /^(?:([a-z][a-z*]+):)?(.*)$/is.exec(location.trim())!;
  if (scheme !== undefined && !/^(file|classpath\*?)$/i.test(scheme)) {
    throw new ValueError(`"${location}" is not a local file`, 'Copy it into the job folder and name it there.');
  }
  const isUrl = scheme?.toLowerCase() === 'file';
  return { path: isUrl ? unescapeUrl(rest!.replace(/^\/\/(localhost)?(?=\/)/, '')) : rest!, isUrl };
}

function locate({ path, isUrl }: Location, folders: readonly string[]): string {
  const own = resolve(folders[0]!, path);
  // A file of the job that is out of reach must not give way to another of its name.
  if (!isAbsolute(path) && mayExist(own)) return own;
  // Spring takes a plain location as relative even when it starts with a slash.
  const relative = isUrl ? [] : folders.map((folder) => join(folder, path));
  // An import is a URL relative to the importing file.
  const unescaped = isUrl ? [] : [resolve(folders[0]!, unescapeUrl(path))];
  const choices = [...relative, ...folders.map((folder) => resolve(folder, path)), ...unescaped];
  return choices.find((choice) => existsSync(choice)) ?? own;
}

function unescapeUrl(text: string): string {
  return text.replace(/(?:%[\da-f]{2})+/gi, (run) => Buffer.from(run.replaceAll('%', ''), 'hex').toString());
}
