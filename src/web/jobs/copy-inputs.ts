import { chmod, copyFile, lstat, mkdir, readdir, readlink, realpath, stat, symlink, writeFile } from 'node:fs/promises';
import { devNull } from 'node:os';
import { basename, dirname, join, relative, resolve } from 'node:path';
import { getSystemErrorMap } from 'node:util';
import { partWithin } from '../../container/index.js';
import { LEADS_NOWHERE } from '../../store/index.js';
import { Refusal } from '../refusal.js';
import { withoutProfile } from './primary-config.js';

const OUTPUT = /^(job\.log\b|latest$)/;
const INPUT_FOLDER = /^(resources|plugins)$/;
/** A job that works needs no input from where the engine may not go. Its old output may well be there. */
const OUT_OF_REACH = /^(ENOENT|ENOTDIR|ELOOP|EACCES)$/;

/** Paths here have one character for each byte, so that a name in any charset is copied as it is. */
const RAW = 'latin1';
const raw = (path: string): string => Buffer.from(path).toString(RAW);
const bytes = (path: string): Buffer => Buffer.from(path, RAW);

const isWithin = (path: string, folder: string): boolean => partWithin(folder, path) !== undefined;

interface Walk {
  /** The real paths of the folders that are being read or filled. To copy one that holds any of them would never end. */
  open: string[];
  /** The real path of the plug-ins' folder, while within it. */
  plugins?: string;
}

/** Copies a job's config, the files beside it, and the folders that hold further inputs, into a new folder. */
export async function copyInputs(config: string, folder: string, asProfile: boolean): Promise<void> {
  const [source, target, oldConfig] = [raw(dirname(config)), raw(folder), raw(basename(config))];
  const newConfig = (asProfile ? 'profile-' : '') + withoutProfile(oldConfig);
  await mkdir(folder);
  const open = [await realpath(folder, RAW)];
  await blaming(raw(config), () => copy(raw(config), join(target, newConfig), { open }));
  for (const name of await readdir(dirname(config), RAW)) {
    if (name === oldConfig || name === newConfig || OUTPUT.test(name)) continue;
    const from = join(source, name);
    await blaming(from, async () => {
      const real = await realPathIfAny(from, OUT_OF_REACH);
      if (real === undefined || ((await stat(bytes(real))).isDirectory() && !INPUT_FOLDER.test(name))) return;
      await copy(from, join(target, name), name === 'plugins' ? { open, plugins: real } : { open });
    });
  }
}

/** Copies what a link leads to, since through a link, editing the copy would change the original. */
async function copy(from: string, to: string, walk: Walk): Promise<void> {
  const found = await stat(bytes(from));
  if (found.isDirectory()) return copyFolder(from, to, found.mode, walk);
  if (!found.isFile()) {
    if ((await realpath(bytes(from))) === devNull) return writeFile(bytes(to), '');
    throw new Error('it is neither a file nor a folder');
  }
  await copyFile(bytes(from), bytes(to));
  // The copy of a read-only template is there to be edited.
  if (!(found.mode & 0o200)) await chmod(bytes(to), found.mode | 0o200);
}

async function copyFolder(from: string, to: string, mode: number, walk: Walk): Promise<void> {
  const real = await realpath(bytes(from), RAW);
  if (walk.open.some((folder) => isWithin(folder, real)))
    throw new Error('it leads to a folder that holds it or the copy');
  await mkdir(bytes(to), 0o700);
  // Unlike mkdir, this keeps what the umask would take.
  await chmod(bytes(to), mode | 0o700);
  const inner = { ...walk, open: [...walk.open, real] };
  for (const name of await readdir(bytes(from), RAW)) {
    const entry = join(from, name);
    await blaming(entry, async () => {
      const target = await realPathIfAny(entry);
      if (target === undefined) return;
      if (walk.plugins === undefined || !(await lstat(bytes(entry))).isSymbolicLink())
        return copy(entry, join(to, name), inner);
      // The links that npm makes must stay, since a package finds what it needs from its real place.
      await symlink(bytes(await wayOfLink(join(real, name), target, walk.plugins)), bytes(join(to, name)));
    });
  }
}

/** What the copy of a link says. A way out of `plugins` keeps its steps, such as a link to the current version. */
async function wayOfLink(link: string, target: string, plugins: string): Promise<string> {
  const named = resolve(dirname(link), await readlink(bytes(link), RAW));
  const way = !isWithin(target, plugins) && (await realPathIfAny(named, OUT_OF_REACH)) === target ? named : target;
  return isWithin(way, plugins) ? relative(dirname(link), way) || '.' : way;
}

async function realPathIfAny(path: string, absent = LEADS_NOWHERE): Promise<string | undefined> {
  try {
    return await realpath(bytes(path), RAW);
  } catch (error) {
    if (absent.test((error as NodeJS.ErrnoException).code ?? '')) return undefined;
    throw error;
  }
}

/** Node's own message would name the hidden draft. */
async function blaming(path: string, work: () => Promise<void>): Promise<void> {
  try {
    await work();
  } catch (error) {
    if (error instanceof Refusal) throw error;
    const { errno = 0, message } = error as NodeJS.ErrnoException;
    const cause = getSystemErrorMap().get(errno)?.[1] ?? message;
    throw new Refusal(500, `${bytes(path).toString()} cannot be copied: ${cause}.`);
  }
}
