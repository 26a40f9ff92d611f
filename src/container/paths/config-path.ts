import { isAbsolute, join, relative, resolve, sep } from 'node:path';
import { bean, lazy } from '../declare/bean.js';
import { setting, type Setting } from '../declare/setting.js';
import { beanOf } from '../values/collection-types.js';
import { string, textOf } from '../values/scalar-types.js';
import { hold, mapped, optional, valueType, type ValueType } from '../values/value-type.js';

/** What a bean writes at a path: something for the operator to keep, or its own working files. */
export type Output = 'result' | 'work';

/** What all the paths of one job share. */
export interface PathContext {
  readonly jobDir: string;
  launchId?: string;
  /** Hears of each file that a `ConfigFile` starts to read. */
  onRead?: (file: string) => void;
  /** For each kind of output, a folder that it must not leave. */
  fences?: Readonly<Record<Output, string>>;
}

export const path: ValueType<ConfigPath> = valueType('path', (raw) =>
  typeof raw === 'object' && !Array.isArray(raw)
    ? beanOf(lazy(() => ConfigPath)).convert(raw)
    : hold(new ConfigPath(textOf(raw, 'a path'))),
);

/** The same type, for a path that is written to. */
export const writtenAs = <T extends ConfigPath>(output: Output, type: ValueType<T>): ValueType<T> =>
  mapped(type, (place) => Object.assign(place, { output }));

export const resultPath = writtenAs('result', path);
export const workPath = writtenAs('work', path);

/** A file or folder, relative to another path or to the job folder. */
@bean('org.archive.spring.ConfigPath')
export class ConfigPath {
  static readonly constructorArgs = ['name', 'path'];
  readonly name = setting(string, null, 'What the path is for, in lists of paths.');
  readonly path = setting(
    mapped(string, (text) => text.trim()),
    null,
    'The path. ${launchId} stands for the time of the launch.',
    { keepsSpaces: false },
  );
  readonly base: Setting<ConfigPath | undefined> = setting(
    optional(path),
    null,
    'What a relative path starts from, instead of the job folder.',
  );
  /** Set by the container. Without one, paths start from the working directory. */
  context: PathContext | undefined = undefined;
  output: Output | undefined = undefined;

  constructor(configured?: string) {
    if (configured !== undefined) this.path.fill(configured);
  }

  get configured(): string {
    return this.path.value;
  }

  get isEmpty(): boolean {
    return this.path.value === '';
  }

  /** The absolute path, with the id of the current launch filled in. */
  resolve(): string {
    const { launchId, jobDir = '.', fences } = this.context ?? {};
    const filled = (text: string) => (launchId === undefined ? text : text.replaceAll('${launchId}', launchId));
    const full = resolve(this.base.value?.resolve() ?? jobDir, filled(this.configured));
    if (fences === undefined || this.output === undefined) return full;
    const fence = resolve(jobDir, filled(fences[this.output]));
    return join(fence, partWithin(fence, full) ?? partWithin(jobDir, full) ?? full.replace(/^\w:/, ''));
  }

  /** The same path, starting from `base` if it is relative. */
  under(base: ConfigPath | string): ConfigPath {
    const start = typeof base === 'string' ? new ConfigPath(base) : base;
    const moved = new ConfigPath(this.configured);
    moved.context = this.context ?? start.context;
    start.context ??= this.context;
    moved.base.fill(start);
    moved.name.fill(this.name.raw);
    moved.output = this.output;
    return moved;
  }
}

/** The path from a folder to a place in it. Undefined for a place outside. */
export function partWithin(folder: string, place: string): string | undefined {
  const part = relative(folder, place);
  return isAbsolute(part) || part.split(sep)[0] === '..' ? undefined : part;
}
