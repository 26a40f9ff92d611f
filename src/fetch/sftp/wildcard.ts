// Heritrix quirk: its SFTP library reads `*`, `?` and `\` in the last name of a path as a shell would.

const tokensOf = (pattern: string): string[] => pattern.match(/\\?./gsu) ?? [];

export const hasWildcard = (pattern: string): boolean => tokensOf(pattern).some((token) => /^[*?]$/.test(token));

export const unquoted = (pattern: string): string => pattern.replace(/\\(.)/gsu, '$1');

export function matchesWildcard(pattern: string, name: string): boolean {
  if (name.startsWith('.') && !pattern.startsWith('.')) return false;
  const [tokens, letters] = [tokensOf(pattern), [...name]];
  let [at, star, resumeAt] = [0, -1, 0];
  for (let read = 0; read < letters.length;) {
    const token = tokens[at];
    if (token === '*') [star, resumeAt] = [at++, read];
    else if (token === '?' || token === letters[read] || token === `\\${letters[read]}`)
      [at, read] = [at + 1, read + 1];
    else if (star >= 0) [at, read] = [star + 1, ++resumeAt];
    else return false;
  }
  return tokens.slice(at).every((token) => token === '*');
}
