import { writeFileSync } from 'node:fs';
import { Socket } from 'node:net';

/**
 * Prints what a command was asked for, and throws if a file does not take all of it. Node's stream for a file
 * takes a short write for a whole one. A pipe's reader may leave, as `head` does.
 */
export function print(text: string): void {
  const { fd } = process.stdout;
  if (process.stdout instanceof Socket) process.stdout.write(text);
  else writeFileSync(fd, text);
}

export const printLine = (text: string): void => print(`${text}\n`);
