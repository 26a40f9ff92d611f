const nameOf = (cookie: string): string => cookie.split('=', 1)[0]!;

/** A tab knows only the cookies of its own page, which are the newer. The crawl's others come after them. */
export function mergeCookies(tab: string | undefined, crawl: string | undefined): string | undefined {
  if (tab === undefined || crawl === undefined) return tab ?? crawl;
  const known = new Set(tab.split('; ').map(nameOf));
  // A quoted value may hold a semicolon.
  const held = crawl.match(/(?:"(?:\\.|[^"\\])*"|[^;])+/g)!.map((cookie) => cookie.trim());
  return [tab, ...held.filter((cookie) => !known.has(nameOf(cookie)))].join('; ');
}
