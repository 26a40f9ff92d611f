import type { Sheet } from '../../container/index.js';
import type { Uri } from '../../uri/index.js';
import { factsOf } from '../uri-facts.js';
import type { RuledSheetAssociation } from './ruled-sheet-association.js';
import type { SheetAssociation } from './sheet-association.js';
import type { SurtSheetAssociation } from './surt-sheet-association.js';

const NO_SHEETS: readonly Sheet[] = [];

/** The associations of a job, ready for lookup. A name without a sheet is left out. */
export class SheetIndex {
  readonly ruled: readonly { association: RuledSheetAssociation; sheets: readonly Sheet[] }[];
  readonly missingNames = new Set<string>();
  readonly #byPrefix = new Map<string, Sheet[]>();
  readonly #prefixLengths: number[];

  constructor(
    sheetsByName: ReadonlyMap<string, Sheet>,
    bySurt: readonly SurtSheetAssociation[],
    byRule: readonly RuledSheetAssociation[],
  ) {
    const sheetsOf = ({ targetSheetNames }: SheetAssociation) =>
      targetSheetNames.value.flatMap((name) => {
        if (!sheetsByName.has(name)) this.missingNames.add(name);
        return sheetsByName.get(name) ?? [];
      });
    for (const association of bySurt) {
      const sheets = sheetsOf(association);
      for (const prefix of association.surtPrefixes.value) {
        this.#byPrefix.set(prefix, this.#byPrefix.get(prefix)?.concat(sheets) ?? sheets);
      }
    }
    const lengths = new Set(Array.from(this.#byPrefix.keys(), (prefix) => prefix.length));
    this.#prefixLengths = [...lengths].sort((a, b) => a - b);
    this.ruled = byRule
      .toSorted((a, b) => a.order.value - b.order.value || (a.beanName < b.beanName ? -1 : 1))
      .map((association) => ({ association, sheets: sheetsOf(association) }));
  }

  /** The sheets of every prefix that covers the address, those of the longest last. */
  sheetsByPrefix(uri: Uri): readonly Sheet[] {
    if (this.#byPrefix.size === 0) return NO_SHEETS;
    const facts = factsOf(uri);
    if (facts.sheetIndex === this) return facts.sheets!;
    const surt = uri.scopeSurt;
    let sheets = NO_SHEETS;
    for (const length of this.#prefixLengths) {
      if (length > surt.length) break;
      const more = this.#byPrefix.get(surt.slice(0, length));
      if (more) sheets = sheets.concat(more);
    }
    facts.sheetIndex = this;
    return (facts.sheets = sheets);
  }
}
