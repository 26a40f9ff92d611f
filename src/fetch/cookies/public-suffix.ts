import list from './public-suffixes.json' with { type: 'json' };

let rules: ReadonlySet<string> | undefined;

/** Whether the domain is one like `co.uk`, whose cookies Heritrix stores but never sends. */
export function isPublicSuffix(domain: string): boolean {
  rules ??= new Set(list.rules.split(' '));
  if (rules.has(`!${domain}`)) return false;
  return rules.has(domain) || (domain.includes('.') && rules.has(`*${domain.slice(domain.indexOf('.'))}`));
}
