import type { CrawlUri } from '../../crawl/index.js';
import { JavaSet } from '../java/keyed.js';
import { display, type Value } from '../java/values.js';
import { crawlUriObject } from './crawl-uri-object.js';
import { DataMap } from './data-map.js';

/**
 * A URI while a script has it. The script works on Java's collections, and `settle` writes those back once, so that
 * removing a thousand links costs no more than removing one.
 */
export class UriLoan {
  readonly object = crawlUriObject(this);
  #annotations: Set<Value> | undefined = undefined;
  #outlinks: Set<Value> | undefined = undefined;
  #key: string | undefined = undefined;
  #data: DataMap | undefined = undefined;

  constructor(
    readonly uri: CrawlUri,
    readonly warn: (message: string) => void = () => {},
    /** Every URI that the script has been given in this call. */
    private readonly loans = new Map<CrawlUri, UriLoan>(),
  ) {
    loans.set(uri, this);
  }

  /** Equal URIs have the same. */
  get key(): string {
    const { uri, via, hopPath, viaContext } = this.uri;
    return (this.#key ??= `${uri.href} ${via?.href} ${hopPath} ${viaContext}`);
  }

  get annotations(): Set<Value> {
    return (this.#annotations ??= new Set(this.uri.visit.annotations));
  }

  get outlinks(): Set<Value> {
    return (this.#outlinks ??= new JavaSet(this.uri.visit.outlinks.all.map((link) => this.lend(link))));
  }

  get data(): Map<Value, Value> {
    return this.#dataMap.entries;
  }

  /** With the script's changes to the data so far, which its tag and its new links follow. */
  get current(): CrawlUri {
    if (this.#data?.hasNewsForLinks) this.#data.settle(this.warn);
    return this.uri;
  }

  makeHeritable(key: string): void {
    this.#dataMap.makeHeritable(key);
    // Links that were found earlier keep what they had, as in Heritrix.
    this.#dataMap.settle(this.warn);
  }

  makeNonHeritable(key: string): void {
    this.#dataMap.makeNonHeritable(key);
    this.#dataMap.settle(this.warn);
  }

  lend(other: CrawlUri | undefined): Value {
    return other && (this.loans.get(other) ?? new UriLoan(other, this.warn, this.loans)).object;
  }

  settle(): void {
    for (const loan of this.loans.values()) loan.#settleOne();
  }

  get #dataMap(): DataMap {
    return (this.#data ??= new DataMap(this.uri));
  }

  #settleOne(): void {
    const { uri } = this;
    if (this.#annotations) uri.visit.annotations = [...this.#annotations].map((note) => display(note));
    this.#data?.settle(this.warn);
    if (!this.#outlinks) return;
    const links = [...this.#outlinks].map((link) => crawlUriObject.from(link).uri);
    uri.visit.outlinks.clear();
    for (const link of links) uri.visit.outlinks.add(link);
  }
}
