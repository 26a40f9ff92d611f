function dropParents(segments: string[]): string[] {
  const kept = segments.slice(0, 1);
  const last = segments.length - 1;
  for (let index = 1; index <= last; index++) {
    const segment = segments[index] ?? '';
    if (segment === '.') {
      if (index === last) kept.push('');
    } else if (segment !== '..') {
      kept.push(segment);
    } else if (kept.length > 1) {
      kept.pop();
      if (index === last) kept.push('');
    } else {
      kept.push(segment);
    }
  }
  return kept;
}

/** Resolves `.` and `..` in a path. A `..` that would climb above the root is dropped. */
export function removeDotSegments(path: string): string {
  // Heritrix quirk: leading dots of a rootless path are cut off even where they begin a name.
  const rest = path.startsWith('..') ? path.slice(2) : path.startsWith('./') ? path.slice(1) : path;
  if (!rest.includes('/.')) return rest;
  const segments = dropParents(rest.split('/'));
  return segments[1] === '..' ? `/${segments.slice(2).join('/')}` : segments.join('/');
}
