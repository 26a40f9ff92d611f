import { resolve } from 'node:path';
import { bean, lazy } from '../declare/bean.js';
import { setting, type Setting } from '../declare/setting.js';
import { beanOf } from '../values/collection-types.js';
import { string, textOf } from '../values/scalar-types.js';
import { hold, mapped, optional, valueType, type ValueType } from '../values/value-type.js';

/** What all the paths of one job share. */
export interface PathContext {
  readonly jobDir: string;
  launchId?: string;
  /** Hears of each file that a `ConfigFile` starts to read. */
  onRead?: (file: string) => void;
}

export const path: ValueType<ConfigPath> = valueType('path', (raw) =>
  typeof raw === 'object' && !Array.isArray(raw)
    ? beanOf(lazy(() => ConfigPath)).convert(raw)
    : hold(new ConfigPath(textOf(raw, 'a path'))),
);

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
    const launchId = this.context?.launchId;
    const own = launchId === undefined ? this.configured : this.configured.replaceAll('${launchId}', launchId);
    return resolve(this.base.value?.resolve() ?? this.context?.jobDir ?? '.', own);
  }

  /** The same path, starting from `base` if it is relative. */
  under(base: ConfigPath | string): ConfigPath {
    const start = typeof base === 'string' ? new ConfigPath(base) : base;
    const moved = new ConfigPath(this.configured);
    moved.context = this.context ?? start.context;
    start.context ??= this.context;
    moved.base.fill(start);
    return moved;
  }
}
