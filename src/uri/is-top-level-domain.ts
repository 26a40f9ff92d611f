import list from './top-level-domains.json' with { type: 'json' };

let names: Set<string> | undefined;

/** By the frozen list of Heritrix. */
export function isTopLevelDomain(name: string): boolean {
  return (names ??= new Set(list.names.split(' '))).has(name.toLowerCase());
}
