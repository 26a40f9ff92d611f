const SEPARATORS = /[\t-\r ,]*/y;
const ADDRESS = /[^\t-\r ]*[^\t-\r ,]/y;
const DESCRIPTORS = /(?:[\t-\r ](?:[^,(]+|\([^)]*\)?)*)?/y;

/** The addresses in a list like `a.png 1x, b.png 2x`. */
export function splitSrcset(list: string): string[] {
  const past = (pattern: RegExp, from: number): number => {
    pattern.lastIndex = from;
    pattern.test(list);
    return pattern.lastIndex;
  };
  const addresses: string[] = [];
  for (let start = past(SEPARATORS, 0); start < list.length;) {
    const end = past(ADDRESS, start);
    addresses.push(list.slice(start, end));
    start = past(SEPARATORS, past(DESCRIPTORS, end));
  }
  return addresses;
}
