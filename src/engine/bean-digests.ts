import { hash } from 'node:crypto';
import { classNameOf, isBean, settingsOf } from '../container/index.js';

/** A digest of a bean's class and settings, and of the beans within those. Each is worked out once. */
export class BeanDigests {
  readonly #known = new Map<object, string>();

  of(bean: object): string {
    let digest = this.#known.get(bean);
    if (digest !== undefined) return digest;
    // Beans may hold each other.
    this.#known.set(bean, '');
    const given = [...settingsOf(bean)].filter(([, { isSet, kind }]) => isSet && kind !== 'autowired');
    digest = hash('sha1', classNameOf(bean) + this.#textOf(given.map(([name, { raw }]) => [name, raw])), 'base64');
    this.#known.set(bean, digest);
    return digest;
  }

  #textOf(raw: unknown): string {
    if (typeof raw !== 'object' || raw === null) return JSON.stringify(String(raw));
    if (isBean(raw)) return this.of(raw);
    const parts = Symbol.iterator in raw ? (raw as Iterable<unknown>) : Object.entries(raw);
    return `[${Array.from(parts, (part) => this.#textOf(part)).join()}]`;
  }
}
