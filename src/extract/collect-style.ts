import { Hop, LinkContext } from '../crawl/index.js';
import { collectStyleLinks } from './collect-style-links.js';
import type { LinkCollector } from './link-collector.js';
import { styleAddresses } from './precise/style-addresses.js';

/** Adds the links of CSS code: by a parser if that is asked for and the code is sound, and else by the scanner. */
export function collectStyle(code: string, links: LinkCollector): void {
  const addresses = links.page.visit.improved.preciseExtraction ? styleAddresses(code) : undefined;
  if (addresses === undefined) return collectStyleLinks(code, links);
  for (const address of addresses) links.add(address, LinkContext.Embed, Hop.Embed);
  links.found += addresses.length;
}
