import { readFileSync } from 'node:fs';

const TICKS_PER_SECOND = 100;

export const cpuSecondsOf = (pid) => userAndSystemSeconds(pid, 11);
export const cpuSecondsOfEndedChildren = () => userAndSystemSeconds('self', 13);

/** The place is counted from behind the program's name, which may hold spaces. */
function userAndSystemSeconds(pid, place) {
  const stat = readFileSync(`/proc/${pid}/stat`, 'latin1');
  const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
  return (Number(fields[place]) + Number(fields[place + 1])) / TICKS_PER_SECOND;
}

export function procFigure(pid, file, name) {
  try {
    return Number(
      new RegExp(`^${name}:\\s*(\\d+)`, 'm').exec(readFileSync(`/proc/${pid}/${file}`, 'latin1'))?.[1] ?? 0,
    );
  } catch {
    return 0;
  }
}
