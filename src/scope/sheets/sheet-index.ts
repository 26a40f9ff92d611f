import type { Sheet } from '../../container/index.js';
import type { Uri } from '../../uri/index.js';
import { factsOf } from '../uri-facts.js';
import type { RuledSheetAssociation } from './ruled-sheet-association.js';
import type { SurtSheetAssociation } from './surt-sheet-association.js';

const NO_SHEETS: readonly Sheet[] = [];

/** The sheets and associations of a job, ready for lookup. A name without a sheet is left out. */
export class SheetIndex {
  readonly #sheets: Map<string, Sheet>;
  readonly #namesByPrefix = new Map<string, readonly string[]>();
  readonly #prefixLengths: number[] = [];
  readonly #byRule: readonly RuledSheetAssociation[];
  #ruled: readonly { association: RuledSheetAssociation; sheets: readonly Sheet[] }[] | undefined = undefined;
  /** What is cached for a URI holds for as long as this is the same object. */
  #version = {};

  constructor(
    sheetsByName: Iterable<readonly [string, Sheet]>,
    bySurt: readonly SurtSheetAssociation[],
    byRule: readonly RuledSheetAssociation[],
  ) {
    this.#sheets = new Map(sheetsByName);
    for (const { surtPrefixes, targetSheetNames } of bySurt) {
      for (const prefix of surtPrefixes.value) this.associate(prefix, targetSheetNames.value);
    }
    this.#byRule = byRule.toSorted((a, b) => a.order.value - b.order.value || (a.beanName < b.beanName ? -1 : 1));
  }

  get sheets(): ReadonlyMap<string, Sheet> {
    return this.#sheets;
  }

  get namesByPrefix(): ReadonlyMap<string, readonly string[]> {
    return this.#namesByPrefix;
  }

  get ruled() {
    return (this.#ruled ??= this.#byRule.map((association) => ({
      association,
      sheets: this.#sheetsNamed(association.targetSheetNames.value),
    })));
  }

  addSheet(sheet: Sheet): void {
    this.#sheets.set(sheet.name, sheet);
    this.#ruled = undefined;
    this.#version = {};
  }

  associate(prefix: string, names: readonly string[]): void {
    this.#namesByPrefix.set(prefix, this.#namesByPrefix.get(prefix)?.concat(names) ?? names);
    if (!this.#prefixLengths.includes(prefix.length)) {
      this.#prefixLengths.push(prefix.length);
      this.#prefixLengths.sort((a, b) => a - b);
    }
    this.#version = {};
  }

  dissociate(prefix: string, name: string): void {
    const names = this.#namesByPrefix.get(prefix);
    if (!names?.includes(name)) return;
    this.#namesByPrefix.set(prefix, names.toSpliced(names.indexOf(name), 1));
    this.#version = {};
  }

  /** The sheets of every prefix that covers the address, those of the longest last. */
  sheetsByPrefix(uri: Uri): readonly Sheet[] {
    if (this.#namesByPrefix.size === 0) return NO_SHEETS;
    const facts = factsOf(uri);
    if (facts.sheetIndex === this.#version) return facts.sheets!;
    const surt = uri.scopeSurt;
    let sheets = NO_SHEETS;
    for (const length of this.#prefixLengths) {
      if (length > surt.length) break;
      const names = this.#namesByPrefix.get(surt.slice(0, length));
      if (names) sheets = sheets.concat(this.#sheetsNamed(names));
    }
    facts.sheetIndex = this.#version;
    return (facts.sheets = sheets);
  }

  #sheetsNamed(names: readonly string[]): Sheet[] {
    return names.flatMap((name) => this.#sheets.get(name) ?? []);
  }
}
