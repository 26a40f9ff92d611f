import { isDeepStrictEqual } from 'node:util';
import type { Overlay } from '../../container/index.js';
import { fileObject } from '../java/files.js';
import { numberFrom, Real } from '../java/numbers.js';
import { patternObject } from '../java/patterns.js';
import {
  display,
  enumConstant,
  isCollection,
  itemsOf,
  knownMethods,
  simpleName,
  typeNameOf,
  type Value,
} from '../java/values.js';
import { isWatched, watched, type Change } from '../java/watchers.js';
import { printWriter } from '../java/writers.js';
import { outsideSubset, ScriptError } from '../script-error.js';
import { ContextData } from './context-data.js';
import { JOB_METHODS, type Address, type JobGateway, type JobReference, type Portable } from './job-gateway.js';
import { JobHandle } from './job-handle.js';

for (const name of JOB_METHODS) knownMethods.add(name);

/** The job as one script sees it. */
export class JobView {
  /** The sheets of the URI at hand, which getters follow. */
  overlay: Overlay | undefined = undefined;
  readonly data = new ContextData(
    (method, ...args) => this.ask({ kind: 'context' }, method, args),
    (bean) => this.valueOf(bean),
  );
  #context: Value = undefined;

  constructor(private readonly gateway: JobGateway) {}

  get context(): Value {
    return (this.#context ??= this.call({ kind: 'job' }, 'getJobContext'));
  }

  get job(): Value {
    return this.call({ kind: 'context' }, 'getJob');
  }

  /** Undefined if there is none of that name. */
  bean(name: string): Value {
    return this.call({ kind: 'context' }, 'containsBean', name)
      ? this.call({ kind: 'context' }, 'getBean', name)
      : undefined;
  }

  call(address: Address, method: string, ...args: Value[]): Value {
    return this.valueOf(this.ask(address, method, args.map(toPortable)));
  }

  ask(address: Address, method: string, args: Portable[]): Portable {
    const reply = this.gateway.call({ address, method, args }, this.overlay);
    if ('failure' in reply) throw new ScriptError(...reply.failure);
    return reply.value;
  }

  valueOf(value: Portable): Value {
    if (typeof value === 'number') return numberFrom(value);
    if (typeof value !== 'object' || value === null) return value;
    if (Array.isArray(value)) return value.map((item) => this.valueOf(item));
    if (value instanceof Map) return new Map([...value].map(([key, item]) => [key, this.valueOf(item)]));
    switch (value.is) {
      case 'object':
        return new JobObject(this, value);
      case 'real':
        return new Real(value.value);
      case 'pattern':
        return patternObject({ source: value.text });
      case 'patterns':
        return value.texts.map((source) => patternObject({ source }));
      case 'constant':
        return enumConstant(value.text);
      case 'file':
        return fileObject(value.text);
    }
  }
}

/** Stands in for a bean, or for another object of the job. */
class JobObject extends JobHandle {
  constructor(
    private readonly view: JobView,
    readonly reference: JobReference,
  ) {
    super();
  }

  get className(): string {
    return this.reference.classNames[0]!;
  }

  override get identity(): unknown {
    return JSON.stringify(this.reference.address);
  }

  override isA(simple: string): boolean {
    return this.reference.classNames.some((name) => simpleName(name) === simple);
  }

  hasMethod(name: string): boolean {
    return this.reference.methods.includes(name);
  }

  call(name: string, args: Value[]): Value {
    if (name === 'toString' && this.hasMethod('toList')) return display(this.call('toList', []));
    if (!this.hasMethod(name)) return undefined;
    const { view } = this;
    const { address } = this.reference;
    if (name === 'getData' && address.kind === 'context') return view.data;
    if (/[rR]eportTo$/.test(name)) return printWriter.from(args[0])(view.call(address, name) as string) ?? null;
    const reply = view.ask(address, name, args.map(toPortable));
    const result = view.valueOf(reply);
    if (name.startsWith('get') && name !== 'getBeanDefinitionNames')
      watchAll(result, this.#passingOn(name, result, reply));
    return result;
  }

  /** The script gets a copy of a list or map, so each change to it is passed on. */
  #passingOn(getter: string, copy: Value, copied: Portable): (change: Change) => void {
    const { view } = this;
    const { address } = this.reference;
    const property = getter.slice('get'.length);
    let passedOn: Portable | undefined;
    const passOn = ({ added, key, place }: Change): void => {
      const [earlier, after] = [passedOn, toPortable(copy)];
      // Even if this change is refused, so that a later one does not offer it again. One with a place is undone then.
      if (!place) passedOn = after;
      if (added && this.hasMethod(`set${property}`)) {
        view.call(address, 'addTo', property, added);
        return added.forEach((item) => watchAll(item, () => passOn({})));
      }
      const before = earlier ?? toPortable(view.valueOf(copied));
      // The bean may hold another value by now, even if the copy does not.
      if (key !== undefined && before instanceof Map) before.delete(display(key));
      if (isDeepStrictEqual(before, after)) return;
      if (!this.hasMethod(`set${property}`)) throw outsideSubset(`a change to what ${getter}() gives`);
      view.ask(address, 'mergeInto', [property, before, after, place ?? null]);
      passedOn = after;
      watchAll(copy, passOn);
    };
    return passOn;
  }
}

const isListOrMap = (value: Value): value is Value[] | Map<Value, Value> =>
  Array.isArray(value) || value instanceof Map;

/** A change to a list or map within counts as one to the whole. One that is another bean's stays that bean's. */
function watchAll(value: Value, watcher: (change: Change) => void): void {
  if (!isListOrMap(value)) return;
  if (!isWatched(value)) watched(value, watcher);
  for (const item of value.values()) if (isListOrMap(item)) watchAll(item, () => watcher({}));
}

function toPortable(value: Value): Portable {
  if (value === null || typeof value === 'string' || typeof value === 'number' || typeof value === 'boolean')
    return value;
  if (value instanceof Real) return value.value;
  if (value instanceof JobObject) return value.reference;
  if (patternObject.is(value)) return value.self.source;
  if (enumConstant.is(value) || fileObject.is(value)) return display(value);
  if (isCollection(value)) return itemsOf(value).map(toPortable);
  if (!(value instanceof Map)) throw outsideSubset(`passing a ${simpleName(typeNameOf(value))} to a bean`);
  return new Map([...(value as Map<Value, Value>)].map(([key, item]) => [display(key), toPortable(item)]));
}
