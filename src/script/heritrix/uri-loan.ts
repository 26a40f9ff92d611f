import { VisitKey, type CrawlUri, type UriData } from '../../crawl/index.js';
import { display, type Value } from '../java/values.js';
import { crawlUriObject } from './crawl-uri-object.js';

/** The entries of a URI's data map that cannot be stored with it. They last for the visit. */
const PASSING_DATA = new VisitKey<Map<Value, Value>>('script data');

const isStorable = (value: Value): boolean => ['string', 'number', 'boolean'].includes(typeof value);

/**
 * A URI while a script has it. The script works on Java's collections, and `settle` writes those back once, so that
 * removing a thousand links costs no more than removing one.
 */
export class UriLoan {
  readonly object = crawlUriObject(this);
  #annotations: Set<Value> | undefined = undefined;
  #outlinks: Set<Value> | undefined = undefined;
  #data: Map<Value, Value> | undefined = undefined;
  #heritable: Set<string> | undefined = undefined;

  constructor(
    readonly uri: CrawlUri,
    /** Every URI that the script has been given in this call. */
    private readonly loans = new Map<CrawlUri, UriLoan>(),
  ) {
    loans.set(uri, this);
  }

  get annotations(): Set<Value> {
    return (this.#annotations ??= new Set(this.uri.visit.annotations));
  }

  get outlinks(): Set<Value> {
    return (this.#outlinks ??= new Set(this.uri.visit.outlinks.all.map((link) => this.lend(link))));
  }

  get data(): Map<Value, Value> {
    const { uri } = this;
    const passing = uri.isVisited ? uri.visit.get(PASSING_DATA) : undefined;
    return (this.#data ??= new Map([...Object.entries({ ...uri.inherited, ...uri.data }), ...(passing ?? [])]));
  }

  makeHeritable(key: string): void {
    (this.#heritable ??= new Set()).add(key);
    // Links that were found earlier keep what they had, as in Heritrix.
    this.#settleData(this.data);
  }

  lend(other: CrawlUri | undefined): Value {
    return other && (this.loans.get(other) ?? new UriLoan(other, this.loans)).object;
  }

  settle(): void {
    for (const loan of this.loans.values()) loan.#settleOne();
  }

  #settleOne(): void {
    const { uri } = this;
    if (this.#annotations) uri.visit.annotations = [...this.#annotations].map((note) => display(note));
    if (this.#data) this.#settleData(this.#data);
    if (!this.#outlinks) return;
    const links = [...this.#outlinks].map((link) => crawlUriObject.from(link).uri);
    uri.visit.outlinks.clear();
    for (const link of links) uri.visit.outlinks.add(link);
  }

  #settleData(data: Map<Value, Value>): void {
    const { uri } = this;
    const stored = [...data]
      .filter(([, value]) => isStorable(value))
      .map(([key, value]) => [display(key), value] as const);
    const isInherited = (key: string): boolean =>
      Object.hasOwn(uri.inherited ?? {}, key) || this.#heritable?.has(key) === true;
    const part = (inherited: boolean): UriData | undefined => {
      const entries = stored.filter(([key]) => isInherited(key) === inherited);
      return entries.length > 0 ? (Object.fromEntries(entries) as UriData) : undefined;
    };
    [uri.data, uri.inherited] = [part(false), part(true)];
    const passing = new Map([...data].filter(([, value]) => !isStorable(value)));
    if (passing.size > 0 || uri.isVisited) uri.visit.set(PASSING_DATA, passing);
  }
}
