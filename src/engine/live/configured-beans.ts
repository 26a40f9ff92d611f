import { hash } from 'node:crypto';
import { isBean, ValueError, type Container } from '../../container/index.js';
import type { StoredBean } from './change.js';
import { kindOf } from './list-places.js';
import { heldBy, namedBeans } from './path-to.js';

const DIGEST_LENGTH = 8;

/**
 * Names each bean without an id by its place in the config. Unlike its present place, that outlasts its removal from a
 * list, and means the same however often a change is applied.
 */
export class ConfiguredBeans {
  readonly #names: Map<unknown, StoredBean>;
  readonly #beans = new Map<string, object>();

  /** Make it before the first change is applied. */
  constructor(container: Container) {
    this.#names = new Map(Array.from(namedBeans(container), ([bean, name]) => [bean, { bean: name }]));
    for (const [owner, { bean: path, amid = '' }] of this.#names) {
      for (const parts of heldBy(owner)) {
        const kinds = parts.map(([, part]) => (isBean(part) ? kindOf(part) : ''));
        const digest = hash('sha1', amid + kinds.join()).slice(0, DIGEST_LENGTH);
        for (const [step, part] of parts) {
          if (!isBean(part) || this.#names.has(part)) continue;
          this.#names.set(part, { bean: path + step, amid: digest });
          this.#beans.set(digest + path + step, part);
        }
      }
    }
  }

  /** Undefined for a bean that a change has made. */
  nameOf(bean: object): StoredBean | undefined {
    return this.#names.get(bean);
  }

  at(path: string, amid: string): object {
    const bean = this.#beans.get(amid + path);
    if (bean === undefined) throw new ValueError(`the config has been edited around ${path}`);
    return bean;
  }
}
