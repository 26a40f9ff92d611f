const NODE_NAMES = new Map([
  ['md5', 'md5'],
  ['sha', 'sha1'],
  ...['1', '224', '256', '384', '512', '512/224', '512/256'].flatMap((size) =>
    ['sha', 'sha-'].map((family) => [family + size, `sha${size.replace('/', '-')}`] as const),
  ),
  ...['224', '256', '384', '512'].map((size) => [`sha3-${size}`, `sha3-${size}`] as const),
]);

/** The `node:crypto` name of the algorithm that Java's `MessageDigest` knows by this name. */
export function digestAlgorithmOf(javaName: string): string | undefined {
  return NODE_NAMES.get(javaName.toLowerCase());
}
