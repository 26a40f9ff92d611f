import {
  appendFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmdirSync,
  rmSync,
  statSync,
  unlinkSync,
  writeFileSync,
  type Stats,
} from 'node:fs';
import { basename, dirname, isAbsolute, resolve } from 'node:path';
import { findCharset, UTF8, type Charset } from '../../java/index.js';
import { ScriptError } from '../script-error.js';
import { eachLine, linesOf } from './strings.js';
import { arrayOf, closureOf, display, facade, textOf, type FacadeClass, type Value } from './values.js';
import { printWriter } from './writers.js';

export function charsetOf(name: Value): Charset {
  const charset = name === undefined ? UTF8 : findCharset(textOf(name));
  if (!charset) throw new ScriptError('java.io.UnsupportedEncodingException', textOf(name));
  return charset;
}

/** From a file or its name. */
export const pathOf = (value: Value): string => (fileObject.is(value) ? value.self : textOf(value));

export function newFile(first: Value, child?: Value): Value {
  const path = child === undefined ? pathOf(first) : `${pathOf(first)}/${textOf(child)}`;
  return fileObject(path.replace(/\/+/g, '/').replace(/(.)\/$/, '$1'));
}

export function fileWriter(file: Value, appends: Value): Value {
  const path = pathOf(file);
  (appends === true ? appendFileSync : writeFileSync)(path, '');
  return printWriter((text) => appendFileSync(path, text));
}

const reader = facade<Iterator<string, undefined>>('java.io.BufferedReader', {
  readLine: (lines) => lines.next().value,
  close: () => {},
});

/** From a file, its name or another reader. */
export const fileReader = (from: Value): Value =>
  reader.is(from) ? from : reader(linesOf(read(pathOf(from), 'UTF-8')).values());

const statOf = (path: string): Stats | undefined => (existsSync(path) ? statSync(path) : undefined);
const absolute = (path: string): string =>
  isAbsolute(path) ? path : `${resolve()}/${path}`.replace(/^\/(?=\/)|\/$/g, '');
const isFolder = (path: string): boolean => statOf(path)?.isDirectory() ?? false;
const childrenOf = (path: string): string[] => readdirSync(path).map((name) => `${path}/${name}`);

/** Without a charset, Groovy heeds and drops a byte order mark. */
function read(path: string, charset?: Value): string {
  const bytes = readFileSync(path);
  if (charset !== undefined) return charsetOf(charset).decode(bytes);
  return charsetOf(/^(fffe|feff)/.test(bytes.toString('hex', 0, 2)) ? 'UTF-16' : undefined)
    .decode(bytes)
    .replace(/^\ufeff/, '');
}

function* descendantsOf(path: string): Generator<string> {
  for (const child of childrenOf(path)) {
    yield child;
    if (isFolder(child)) yield* descendantsOf(child);
  }
}

function visit(paths: Iterable<string>, action: Value): void {
  for (const path of paths) closureOf(action)(fileObject(path));
}

/** Java's file methods answer false where others throw. */
function succeeds(work: () => unknown): boolean {
  try {
    work();
    return true;
  } catch {
    return false;
  }
}

export const fileObject: FacadeClass<string> = facade('java.io.File', {
  'getPath toString': (path) => path,
  getName: (path) => basename(path),
  getAbsolutePath: absolute,
  getAbsoluteFile: (path) => fileObject(absolute(path)),
  getCanonicalPath: (path) => (existsSync(path) ? realpathSync(path) : resolve(path)),
  getParent: (path) => (/\/./.test(path) ? dirname(path) : null),
  getParentFile: (path) => (/\/./.test(path) ? fileObject(dirname(path)) : null),
  'exists asBoolean': (path) => existsSync(path),
  isDirectory: isFolder,
  isFile: (path) => statOf(path)?.isFile() ?? false,
  'length size': (path) => statOf(path)?.size ?? 0,
  lastModified: (path) => Math.floor(statOf(path)?.mtimeMs ?? 0),
  list: (path) => (isFolder(path) ? arrayOf(readdirSync(path)) : null),
  listFiles: (path) => (isFolder(path) ? arrayOf(childrenOf(path).map(fileObject)) : null),
  eachFile: (path, action) => visit(childrenOf(path), action),
  eachDir: (path, action) => visit(childrenOf(path).filter(isFolder), action),
  eachFileRecurse: (path, action) => visit(descendantsOf(path), action),
  getText: read,
  readLines: (path, charset) => linesOf(read(path, charset)),
  eachLine: (path, action) => eachLine(linesOf(read(path)), action, 1),
  'write setText': (path, text, charset) => writeFileSync(path, charsetOf(charset).encode(display(text))),
  'append leftShift'(path, text, charset) {
    appendFileSync(path, charsetOf(charset).encode(display(text)));
    return fileObject(path);
  },
  'withWriter withPrintWriter': (path, action) => closureOf(action)(fileWriter(path, false)),
  withWriterAppend: (path, action) => closureOf(action)(fileWriter(path, true)),
  createNewFile(path) {
    if (existsSync(path)) return false;
    appendFileSync(path, '');
    return true;
  },
  mkdir: (path) => succeeds(() => mkdirSync(path)),
  mkdirs: (path) => !existsSync(path) && succeeds(() => mkdirSync(path, { recursive: true })),
  renameTo: (path, target) => succeeds(() => renameSync(path, pathOf(target))),
  delete: (path) => succeeds(() => (isFolder(path) ? rmdirSync(path) : unlinkSync(path))),
  deleteDir: (path) => !existsSync(path) || (isFolder(path) && succeeds(() => rmSync(path, { recursive: true }))),
});
