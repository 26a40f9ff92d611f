import { types } from 'node:util';
import { createContext, runInContext, Script as CompiledCode, type Context } from 'node:vm';
import type { Environment, Script, ScriptInstance } from './environment.js';
import { aggregateMethods } from './java/aggregates.js';
import { classNamed } from './java/classes.js';
import { JavaMap } from './java/keyed.js';
import { groovyMapMethods } from './java/maps.js';
import { hasMember, hasMethod, invoke, propertyOf, setProperty } from './java/members.js';
import { numberFrom, Real } from './java/numbers.js';
import { closure, display, itemsOf, JavaClass, JavaObject, type Closure, type Value } from './java/values.js';
import { changed } from './java/watchers.js';
import { isInstance } from './language/conversions.js';
import { outsideSubset, ScriptError, syntaxError } from './script-error.js';

const FILE_NAME = 'job-script';
const LINE_IN_STACK = new RegExp(`${FILE_NAME}:(\\d+)`);
const JAVA_STRING_METHODS = ['contains', 'equals', 'equalsIgnoreCase', 'isEmpty', 'matches'];
const INDEX = /^\d+$/;

const lineOf = (error: unknown): number | undefined =>
  Number(LINE_IN_STACK.exec(String((Object(error) as Error).stack))?.[1]) || undefined;

/** JavaScript runs as it is, in a context of its own, on proxies of the Java values. */
export class JavaScript implements Script {
  readonly #code: CompiledCode;

  constructor(source: string) {
    try {
      this.#code = new CompiledCode(source, { filename: FILE_NAME });
    } catch (error) {
      throw syntaxError((error as Error).message, lineOf(error));
    }
  }

  instantiate(environment: Environment): ScriptInstance {
    const context = contextFor(environment);
    return {
      run: () => guarded(() => void this.#code.runInContext(context, { displayErrors: false })),
      call: (name, args) =>
        guarded(() => {
          const defined: unknown = runInContext(name, context, { displayErrors: false });
          const result = (defined as Closure)(...args.map(toJavaScript));
          if (!types.isPromise(result)) return toJava(result);
          // Unheard, its failure would end the worker.
          result.catch(() => {});
          throw outsideSubset(`an async ${name}()`, undefined, 'the URI goes on when it returns');
        }),
    };
  }
}

function guarded(work: () => Value): Value {
  try {
    return work();
  } catch (error) {
    const isScripts = !(error instanceof Error);
    const { name = 'Error', message = String(error) } = Object(error) as Partial<Error>;
    throw (isScripts ? new ScriptError(name, message) : ScriptError.from(error)).at(lineOf(error));
  }
}

function contextFor(environment: Environment): Context {
  const print = (...values: unknown[]): void =>
    void invoke(environment.console, 'println', [values.map(String).join(' ')]);
  const globals: Record<string, unknown> = {
    print,
    println: print,
    console: { log: print },
    Java: { type: (name: string) => toJavaScript(classNamed(name)), from: (items: Iterable<unknown>) => [...items] },
    Packages: packageNamed(''),
    java: packageNamed('java.'),
    org: packageNamed('org.'),
    importClass(type: unknown) {
      globals[invoke(toJava(type), 'getSimpleName', []) as string] = type;
    },
  };
  const context = createContext(globals);
  // Names that the script does not define are looked up last, behind JavaScript's own.
  const global = runInContext('globalThis', context) as object;
  const outer = new Proxy(Object.getPrototypeOf(global) as object, {
    has: (own, name) => name in own || (typeof name === 'string' && environment.variable(name) !== undefined),
    get: (own, name, receiver): unknown =>
      name in own || typeof name !== 'string'
        ? Reflect.get(own, name, receiver)
        : toJavaScript(environment.variable(name)),
  });
  Object.setPrototypeOf(global, outer);
  const strings = runInContext('String.prototype', context) as object;
  for (const name of JAVA_STRING_METHODS) {
    const value = function (this: string, ...args: unknown[]): unknown {
      return invoke(String(this), name, args.map(toJava));
    };
    Object.defineProperty(strings, name, { value, writable: true, configurable: true });
  }
  return context;
}

function packageNamed(prefix: string): object {
  return new Proxy(
    {},
    {
      get: (_, name) =>
        typeof name !== 'string'
          ? undefined
          : /^[A-Z]/.test(name)
            ? toJavaScript(classNamed(prefix + name))
            : packageNamed(`${prefix}${name}.`),
    },
  );
}

const proxies = new WeakMap<object, object>();
const originals = new WeakMap<object, Value>();

function toJava(value: unknown): Value {
  if (typeof value === 'number') return numberFrom(value);
  if (typeof value === 'bigint') return Number(value);
  if (typeof value !== 'function' && (typeof value !== 'object' || value === null)) return value ?? null;
  if (originals.has(value)) return originals.get(value);
  if (typeof value === 'function')
    return closure(value.length, (...args) => toJava((value as Closure)(...args.map(toJavaScript))));
  if (Array.isArray(value) || types.isSet(value)) return Array.from(value as Iterable<unknown>, toJava);
  if (types.isRegExp(value)) throw outsideSubset('passing a RegExp to Java', undefined, 'give the pattern as a string');
  const entries = types.isMap(value) ? [...value] : Object.entries(value);
  return new JavaMap(entries.map(([key, item]) => [toJava(key), toJava(item)]));
}

function toJavaScript(value: Value): unknown {
  if (value instanceof Real) return value.value;
  if (typeof value !== 'object' || value === null) return value;
  let proxy = proxies.get(value);
  if (proxy === undefined) {
    proxies.set(value, (proxy = proxyOf(value)));
    originals.set(proxy, value);
  }
  return proxy;
}

function proxyOf(self: object): object {
  // Only a proxy of a function can follow `new`.
  const shell = self instanceof JavaClass ? function () {}.bind(null) : {};
  return new Proxy(shell, {
    get: (_, name) => (typeof name === 'string' ? memberOf(self, name) : protocolOf(self, name)),
    has: (_, name) => Array.isArray(self) && name in self,
    set(_, name, value) {
      if (Array.isArray(self) && name === 'length') changed(Object.assign(self, { length: Number(value) }));
      else if (Array.isArray(self))
        invoke(self, Number(name) === self.length ? 'add' : 'putAt', [Number(name), toJava(value)]);
      else setProperty(self, String(name), toJava(value));
      return true;
    },
    construct: (_, args) => Object(toJavaScript(invoke(self, 'new', args.map(toJava)))) as object,
  });
}

function memberOf(self: object, name: string): unknown {
  const isField = self instanceof JavaObject && self.field(name) !== undefined;
  // A map's entry may be named like one of Groovy's methods.
  const isEntry = self instanceof Map && (aggregateMethods.has(name) || groovyMapMethods.has(name));
  if (!isField && !isEntry && hasMethod(self, name))
    return (...args: unknown[]) => toJavaScript(invoke(self, name, args.map(toJava)));
  if (Array.isArray(self)) return INDEX.test(name) ? toJavaScript(self[Number(name)] ?? null) : Reflect.get(self, name);
  const isProbe =
    self instanceof JavaObject && /^(then|toJSON|valueOf|constructor)$/.test(name) && !hasMember(self, name, false);
  return isProbe ? undefined : toJavaScript(propertyOf(self, name));
}

function protocolOf(self: object, symbol: symbol): unknown {
  if (symbol === Symbol.toPrimitive) return () => display(self, false);
  if (symbol === Symbol.iterator) return () => itemsOf(self).map(toJavaScript).values();
  if (symbol === Symbol.hasInstance && self instanceof JavaClass)
    return (value: unknown) => isInstance(toJava(value), self.name);
  return undefined;
}
