import { LEFT_OUT_CLASSES, OLDER_CLASSES } from './older-names.js';

/** Says what becomes of a class of Heritrix that is not among ours. Its package may be left out. */
export function fateOfClass(name: string): string | undefined {
  const isMeant = ([className]: [string, unknown]) => className === name || className.endsWith(`.${name}`);
  const [leftOut, remedy] = Object.entries(LEFT_OUT_CLASSES).find(isMeant) ?? [];
  if (leftOut !== undefined) return `${leftOut} is not supported. ${remedy}`;
  const [className, older] = Object.entries(OLDER_CLASSES).find(isMeant) ?? [];
  const outcome = older?.now === undefined ? 'has no meaning here' : `is read as ${older.now}`;
  return older && `${className} was last in Heritrix ${older.until}, and ${outcome}.`;
}
