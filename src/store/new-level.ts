import type * as Level from 'classic-level';
import { classicLevel } from '../libraries/index.js';

export function newLevel(folder: string, options?: Level.DatabaseOptions<string, string>): Level.ClassicLevel {
  const { ClassicLevel } = classicLevel();
  return new ClassicLevel(folder, options);
}
