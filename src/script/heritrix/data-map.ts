import { EDITED_INHERITANCE, VisitKey, type CrawlUri, type Datum } from '../../crawl/index.js';
import { JavaMap } from '../java/keyed.js';
import { display, type Value } from '../java/values.js';
import { INHERITED, OWN } from './shared-maps.js';
import { datumOf, valueOf } from './stored-values.js';
import { VISIT_VIEWS } from './visit-views.js';

/** The objects themselves, which later scripts of the visit get in place of copies. Not all can be stored. */
const OBJECTS = new VisitKey<Map<string, Value>>('script data');

const READ_BY_BEANS =
  /^((http|socks)Proxy(Host|Port|User|Password)|httpBindAddress|customHttpRequestHeaders|warc-response-headers|source)$/;

const textOfView = (value: Value): string | undefined => (value === undefined ? undefined : display(value));

/** What `getData()` gives a script. */
export class DataMap {
  readonly entries = new JavaMap();
  readonly #heritable: Set<string>;
  readonly #views = new Map<string, string | undefined>();
  #settled = new Map<Value, Value>();

  constructor(private readonly uri: CrawlUri) {
    const { entries } = this;
    const inherited = INHERITED.scriptsPartOf(uri.inherited);
    this.#heritable = new Set(inherited.map(([key]) => key));
    for (const [key, datum] of [...inherited, ...OWN.scriptsPartOf(uri.data)]) entries.set(key, valueOf(datum));
    if (!uri.isVisited) return;
    for (const [key, value] of uri.visit.get(OBJECTS) ?? []) entries.set(key, value);
    for (const [key, view] of Object.entries(VISIT_VIEWS)) {
      const value = view.read(uri.visit);
      if (value !== undefined) entries.set(key, value);
      this.#views.set(key, textOfView(value));
    }
  }

  /** Whether the tag or a heritable value has been replaced. A settling for each link would be slow. */
  get hasNewsForLinks(): boolean {
    return this.#keysForLinks.some((key) => this.entries.get(key) !== this.#settled.get(key));
  }

  get #keysForLinks(): string[] {
    return ['source', ...this.#heritable];
  }

  makeHeritable(key: string): void {
    this.#heritable.add(key);
  }

  makeNonHeritable(key: string): void {
    this.#heritable.delete(key);
  }

  /** Writes it back to the URI, and warns of what has no effect. */
  settle(warn: (message: string) => void): void {
    const { uri } = this;
    const isLink = !uri.isVisited || uri.visit.toe === 0;
    const own: [string, Datum][] = [];
    const heritable: [string, Datum][] = [];
    const objects = new Map<string, Value>();
    for (const [name, value] of this.entries) {
      const key = display(name);
      if (Object.hasOwn(VISIT_VIEWS, key)) continue;
      const [datum, isHeritable] = [datumOf(value), this.#heritable.has(key)];
      if (datum === undefined || (typeof value === 'object' && !isLink)) objects.set(key, value);
      if (datum !== undefined) (isHeritable ? heritable : own).push([key, datum]);
      else if (READ_BY_BEANS.test(key)) warn(`the data "${key}" is too large or of a type that no bean reads`);
      else if (isHeritable || isLink)
        warn(`the data "${key}" is too large or of a type that cannot be stored, so a queued URI loses it`);
    }
    const inherited = INHERITED.withScriptsPart(uri.inherited, heritable);
    if (JSON.stringify(inherited) !== JSON.stringify(uri.inherited)) {
      uri.inherited = inherited;
      if (uri.isVisited) uri.visit.set(EDITED_INHERITANCE, inherited ?? {});
    }
    uri.data = OWN.withScriptsPart(uri.data, own);
    if (objects.size > 0 || uri.isVisited) uri.visit.set(OBJECTS, objects);
    this.#settled = new Map(this.#keysForLinks.map((key) => [key, this.entries.get(key)]));
    this.#settleViews(warn);
  }

  #settleViews(warn: (message: string) => void): void {
    for (const [key, view] of Object.entries(VISIT_VIEWS)) {
      const value = this.entries.get(key);
      if (textOfView(value) === this.#views.get(key)) continue;
      this.#views.set(key, textOfView(value));
      if (!view.write?.(this.uri.visit, value ?? null)) warn(`a change to the data "${key}" has no effect`);
    }
  }
}
