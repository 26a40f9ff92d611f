// A script's values as they are stored with a queued URI.
import type { Datum } from '../../crawl/index.js';
import { Uri } from '../../uri/index.js';
import { JavaMap, JavaSet } from '../java/keyed.js';
import { Decimal, LargeWhole, numberFrom, Real, wholeOf } from '../java/numbers.js';
import type { Value } from '../java/values.js';
import { uriObject } from './uri-object.js';

/** It also ends a collection that holds itself. */
const MAX_ITEMS = 1000;
/** A queued URI must fit into a cluster's record, and a heritable value goes with every link. */
const MAX_CHARACTERS = 1 << 17;

/** Undefined for what cannot be stored. */
export function datumOf(whole: Value): Datum | undefined {
  let [items, characters] = [0, 0];
  const stored = (value: Value): Datum => {
    if (++items > MAX_ITEMS || value === null) return null;
    if (typeof value === 'string') characters += value.length;
    if (typeof value === 'string' || typeof value === 'number' || typeof value === 'boolean') return value;
    if (value instanceof LargeWhole) return { real: value.value, whole: String(value.digits) };
    if (value instanceof Decimal && Number.isFinite(value.value)) {
      characters += value.toString().length;
      return { real: value.value, decimal: value.toString() };
    }
    if (value instanceof Real && Number.isFinite(value.value)) return { real: value.value };
    if (uriObject.is(value)) return { uri: value.self.href };
    if (Array.isArray(value)) return { list: value.map(stored) };
    if (value instanceof Set) return { set: [...value].map(stored) };
    if (value instanceof Map) return { map: [...value].map(([key, item]) => [stored(key), stored(item)]) };
    items = Infinity;
    return null;
  };
  const datum = stored(whole);
  return items > MAX_ITEMS || characters > MAX_CHARACTERS ? undefined : datum;
}

export function valueOf(datum: Datum): Value {
  if (typeof datum === 'number') return numberFrom(datum);
  if (typeof datum !== 'object' || datum === null) return datum;
  if ('list' in datum) return datum.list.map(valueOf);
  if ('set' in datum) return new JavaSet(datum.set.map(valueOf));
  if ('map' in datum) return new JavaMap(datum.map.map(([key, item]) => [valueOf(key), valueOf(item)]));
  if ('uri' in datum) return uriObject(Uri.trusted(datum.uri));
  if (datum.whole !== undefined) return wholeOf(BigInt(datum.whole));
  return datum.decimal === undefined ? new Real(datum.real) : Decimal.parse(datum.decimal);
}
