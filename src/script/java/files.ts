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
import { basename, dirname, resolve } from 'node:path';
import { findCharset, UTF8, type Charset } from '../../java/index.js';
import { ScriptError } from '../script-error.js';
import { linesOf } from './strings.js';
import { closureOf, display, facade, textOf, type FacadeClass, type Value } from './values.js';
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

const statOf = (path: string): Stats | undefined => statSync(path, { throwIfNoEntry: false });
const isFolder = (path: string): boolean => statOf(path)?.isDirectory() ?? false;
const childrenOf = (path: string): string[] => readdirSync(path).map((name) => `${path}/${name}`);
const read = (path: string, charset?: Value): string => charsetOf(charset).decode(readFileSync(path));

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
  getAbsolutePath: (path) => resolve(path),
  getAbsoluteFile: (path) => fileObject(resolve(path)),
  getCanonicalPath: (path) => (existsSync(path) ? realpathSync(path) : resolve(path)),
  getParent: (path) => (/\/./.test(path) ? dirname(path) : null),
  getParentFile: (path) => (/\/./.test(path) ? fileObject(dirname(path)) : null),
  exists: (path) => existsSync(path),
  isDirectory: isFolder,
  isFile: (path) => statOf(path)?.isFile() ?? false,
  'length size': (path) => statOf(path)?.size ?? 0,
  lastModified: (path) => Math.floor(statOf(path)?.mtimeMs ?? 0),
  list: (path) => (isFolder(path) ? readdirSync(path) : null),
  listFiles: (path) => (isFolder(path) ? childrenOf(path).map(fileObject) : null),
  eachFile: (path, action) => visit(childrenOf(path), action),
  eachDir: (path, action) => visit(childrenOf(path).filter(isFolder), action),
  eachFileRecurse: (path, action) => visit(descendantsOf(path), action),
  getText: read,
  readLines: (path, charset) => linesOf(read(path, charset)),
  eachLine: (path, action) => linesOf(read(path)).forEach((line) => closureOf(action)(line)),
  'write setText': (path, text, charset) => writeFileSync(path, charsetOf(charset).encode(display(text))),
  'append leftShift'(path, text, charset) {
    appendFileSync(path, charsetOf(charset).encode(display(text)));
    return fileObject(path);
  },
  'withWriter withPrintWriter': (path, action) => closureOf(action)(fileWriter(path, false)),
  'mkdir mkdirs': (path) => !existsSync(path) && succeeds(() => mkdirSync(path, { recursive: true })),
  renameTo: (path, target) => succeeds(() => renameSync(path, pathOf(target))),
  delete: (path) => succeeds(() => (isFolder(path) ? rmdirSync(path) : unlinkSync(path))),
  deleteDir(path) {
    return succeeds(() => rmSync(path, { recursive: true, force: true }));
  },
});
