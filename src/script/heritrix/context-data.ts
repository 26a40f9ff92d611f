import type { Datum } from '../../crawl/index.js';
import { WeakValues } from '../../store/index.js';
import { isSorted, JavaMap } from '../java/keyed.js';
import { display, simpleName, typeNameOf, type Value } from '../java/values.js';
import { alsoWatched } from '../java/watchers.js';
import { nullPointer, outsideSubset, ScriptError } from '../script-error.js';
import type { DataMethod, JobReference, Portable } from './job-gateway.js';
import { JobHandle } from './job-handle.js';
import { datumOf, valueOf } from './stored-values.js';

const REMEDY =
  'it holds a bean, or text, numbers, booleans, and lists, sets and maps of these with under 1,000 items and keys';

/** A list, set or map that the script holds, and its text on main. */
interface Loan {
  readonly value: object;
  readonly parts: WeakSet<object>;
  text: string;
  /** The script has put something else in its place, so it is the script's own now. */
  isOver?: boolean;
}

function encoded(value: Value): string {
  if (value instanceof JobHandle) return JSON.stringify(value.reference);
  if (value === null) throw nullPointer('appCtx.data cannot hold null');
  const datum = datumOf(value);
  if (datum !== undefined && hasOwnRules(value))
    throw outsideSubset('a sorted collection or a map with a default in appCtx.data', undefined, 'put a plain one');
  if (datum !== undefined) return JSON.stringify(datum);
  throw outsideSubset(`this ${simpleName(typeNameOf(value))} in appCtx.data`, undefined, REMEDY);
}

/** `appCtx.data`. Its entries lie on main, as text, so that the scripts of all threads see the same ones. */
export class ContextData extends JavaMap {
  /** A processor may use an entry for each URI. A loan lives as long as the script holds a part of its value. */
  readonly #loans = new WeakValues<Loan>();

  constructor(
    private readonly ask: (method: DataMethod, ...args: Portable[]) => Portable,
    private readonly beanOf: (reference: JobReference) => Value,
  ) {
    super();
  }

  override get size(): number {
    return this.ask('dataSize') as number;
  }

  override has(key: Value): boolean {
    return this.ask('dataAt', encoded(key)) !== null;
  }

  override get(key: Value): Value {
    const name = encoded(key);
    return this.#valueOf(name, this.ask('dataAt', name) as string | null);
  }

  override set(key: Value, value: Value): this {
    this.exchange(key, value ?? null);
    return this;
  }

  override exchange(key: Value, value?: Value): Value {
    const [name, text] = [encoded(key), value === undefined ? null : encoded(value)];
    const old = this.ask('putData', name, text) as string | null;
    const loan = this.#loans.get(name);
    const found = old === null ? undefined : loan?.text === old ? loan.value : this.#decoded(old);
    this.#replaced(name, value, text ?? '');
    return found;
  }

  override putIfAbsent(key: Value, value: Value): Value {
    const [name, text] = [encoded(key), encoded(value)];
    const old = this.ask('swapData', name, null, text) as string | null;
    if (old === null) this.#replaced(name, value, text);
    return this.#valueOf(name, old);
  }

  override delete(key: Value): boolean {
    return this.exchange(key) !== undefined;
  }

  override clear(): void {
    for (const key of this.keys()) this.delete(key);
  }

  override [Symbol.iterator](): MapIterator<[Value, Value]> {
    return this.entries();
  }

  override entries(): MapIterator<[Value, Value]> {
    return this.#copy().entries();
  }

  override keys(): MapIterator<Value> {
    return this.#copy().keys();
  }

  override values(): MapIterator<Value> {
    return this.#copy().values();
  }

  #decoded(text: string): Value {
    const stored = JSON.parse(text) as Datum | JobReference;
    return typeof stored === 'object' && stored !== null && 'is' in stored ? this.beanOf(stored) : valueOf(stored);
  }

  #copy(): Map<Value, Value> {
    const texts = [...(this.ask('getData') as Map<string, string>)];
    return new Map(texts.map(([name, text]) => [this.#decoded(name), this.#valueOf(name, text)]));
  }

  #valueOf(name: string, text: string | null): Value {
    if (text === null) return undefined;
    const loan = this.#loans.get(name);
    if (loan?.text === text) return loan.value;
    const value = this.#decoded(text);
    this.#lend(name, value, text);
    return value;
  }

  #replaced(name: string, value: Value, text: string): void {
    const loan = this.#loans.get(name);
    if (loan && loan.value === value) return void (loan.text = text);
    if (loan) loan.isOver = true;
    this.#lend(name, value, text);
  }

  /** Java's map holds the collection itself, so each change to it is passed on. */
  #lend(name: string, value: Value, text: string): void {
    if (!isContainer(value)) return void this.#loans.delete(name);
    const loan: Loan = { value, text, parts: new WeakSet() };
    const watch = (part: Value): void => {
      if (!isContainer(part)) return;
      if (!loan.parts.has(part)) loan.parts.add(alsoWatched(part, passOn));
      for (const item of part.values()) watch(item);
    };
    const passOn = (): void => {
      if (loan.isOver) return;
      const before = loan.text;
      // Until main has the change, a later read must not take this copy for the entry.
      loan.text = '';
      const after = encoded(value);
      if (this.ask('swapData', name, before, after) !== before) throw changedMeanwhile(this.#decoded(name));
      loan.text = after;
      watch(value);
    };
    this.#loans.set(name, loan);
    watch(value);
  }
}

const isContainer = (value: Value): value is Value[] | Set<Value> | Map<Value, Value> =>
  Array.isArray(value) || value instanceof Set || value instanceof Map;

/** A copy would lose them. */
const hasOwnRules = (value: Value): boolean =>
  isContainer(value) &&
  (isSorted(value) ||
    (value instanceof JavaMap && value.fallback !== undefined) ||
    [...value.values()].some(hasOwnRules));

const changedMeanwhile = (key: Value): ScriptError =>
  new ScriptError(
    'java.util.ConcurrentModificationException',
    `"${display(key)}" in appCtx.data has changed since this script read it; read it again`,
  );
