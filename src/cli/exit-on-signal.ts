import { constants } from 'node:os';

/** Makes a signal an ordinary exit, so that temporary files are removed. Returns the way to undo that. */
export function exitOnSignal(): () => void {
  const signals = ['SIGINT', 'SIGTERM'] as const;
  const exit = (signal: NodeJS.Signals): never => process.exit(128 + constants.signals[signal]);
  for (const signal of signals) process.on(signal, exit);
  return () => signals.forEach((signal) => process.off(signal, exit));
}
