import { mapped, string } from '../../container/index.js';

export interface AcceptHeader {
  line: string;
  name: string;
  lowerCaseName: string;
  /** Undefined for a line that is not sent. */
  value: string | undefined;
}

/** Heritrix quirk: a line counts only if a colon and a space stand in it exactly once. */
export const acceptHeader = mapped(string, (line): AcceptHeader => {
  const parts = line.split(/: +/);
  while (parts.at(-1) === '') parts.pop();
  const name = parts[0] ?? '';
  return { line, name, lowerCaseName: name.toLowerCase(), value: parts.length === 2 ? parts[1] : undefined };
});
