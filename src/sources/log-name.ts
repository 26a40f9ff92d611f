const SUFFIX = /\.(cp\d{5}-)?(\d{14})$/;

export interface LogName {
  /** The path under which the file was written. */
  base: string;
  /** When it was closed, as 14 digits. The newest file has none. */
  stamp?: string;
  /** A checkpoint set it aside, and its launch went on. Other stamps come from a later launch that needed the name. */
  isPart: boolean;
}

export function splitLogName(path: string): LogName {
  const suffix = SUFFIX.exec(path);
  return { base: path.slice(0, suffix?.index), stamp: suffix?.[2], isPart: suffix?.[1] !== undefined };
}

/** By path, and the files of one log by age. */
export function oldestFirst(a: string, b: string): number {
  return ageKey(a) < ageKey(b) ? -1 : 1;
}

function ageKey(path: string): string {
  const { base, stamp = '~', isPart } = splitLogName(path);
  return `${base}.${stamp}${isPart ? path : '~'}`;
}

/** Splits the files of one log, oldest first, into those of each launch. */
export function byLaunch(paths: readonly string[]): string[][] {
  const launches: string[][] = [[]];
  for (const path of paths) {
    launches.at(-1)!.push(path);
    const { stamp, isPart } = splitLogName(path);
    if (stamp !== undefined && !isPart) launches.push([]);
  }
  return launches.filter((files) => files.length > 0);
}
