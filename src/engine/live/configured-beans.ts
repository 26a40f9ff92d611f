import { hash } from 'node:crypto';
import { isBean, type Container } from '../../container/index.js';
import { kindOf } from './list-places.js';
import { heldBy, namedBeans } from './path-to.js';

const KEY_LENGTH = 12;

/**
 * Gives each bean without an id a key, from its owner and its rank among those of its kind there. Unlike its present
 * place, that outlasts its removal from a list and most edits of the config, and means the same however often a change
 * is applied.
 */
export class ConfiguredBeans {
  readonly #keys = new Map<object, string>();
  readonly #beans = new Map<string, object>();

  /** Make it before the first change is applied. */
  constructor(container: Container) {
    const owners = namedBeans(container);
    for (const [owner, name] of owners) {
      const peersByKind = new Map<string, object[]>();
      for (const [step, part] of heldBy(owner)) {
        if (!isBean(part) || owners.has(part)) continue;
        const kind = `${step.replace(/\[\d+\]$/, '')} ${kindOf(part)}`;
        if (!peersByKind.get(kind)?.push(part)) peersByKind.set(kind, [part]);
      }
      for (const [kind, peers] of peersByKind) {
        for (const [rank, bean] of peers.entries()) {
          const key = hash('sha1', `${name}${kind} ${rank}/${peers.length}`, 'base64').slice(0, KEY_LENGTH);
          owners.set(bean, key);
          this.#keys.set(bean, key);
          this.#beans.set(key, bean);
        }
      }
    }
  }

  /** Undefined for a bean that has an id, or that a change has made. */
  keyOf(bean: object): string | undefined {
    return this.#keys.get(bean);
  }

  withKey(key: string): object | undefined {
    return this.#beans.get(key);
  }
}
