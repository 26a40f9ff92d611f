import { hash } from 'node:crypto';
import { classNameOf, isBean, type Container } from '../../container/index.js';
import { kindOf } from './list-places.js';
import { heldBy, namedBeans } from './path-to.js';

const HALF_KEY_LENGTH = 12;

/** With two kinds to a class, an edited decision changes the count of both, so no bean is found for two keys. */
const sideOf = (bean: object): string => kindOf(bean).replace(/^NONE /, 'REJECT ');

/**
 * Gives each bean without an id a key, from its owner and its rank among those of its kind there. Unlike its present
 * place, that outlasts its removal from a list and most edits of the config, and means the same however often a change
 * is applied. The second half has its rank among those of its class, which finds it after a decision was edited.
 */
export class ConfiguredBeans {
  readonly #keys = new Map<object, string>();
  /** By either half of a key. Also those with an id, which an edit may have given them. */
  readonly #beans = new Map<string, object>();

  /** Make it before the first change is applied. */
  constructor(container: Container) {
    const owners = namedBeans(container);
    for (const [owner, name] of owners) {
      const seconds = halfKeysIn(owner, name, classNameOf);
      for (const [bean, first] of halfKeysIn(owner, name, sideOf)) {
        const second = seconds.get(bean)!;
        this.#beans.set(first, bean).set(second, bean);
        if (owners.has(bean)) continue;
        owners.set(bean, second);
        this.#keys.set(bean, first + second);
      }
    }
  }

  /** Undefined for a bean that has an id, or that a change has made. */
  keyOf(bean: object): string | undefined {
    return this.#keys.get(bean);
  }

  withKey(key: string): object | undefined {
    return this.#beans.get(key.slice(0, HALF_KEY_LENGTH)) ?? this.#beans.get(key.slice(HALF_KEY_LENGTH));
  }
}

function halfKeysIn(owner: unknown, name: string, groupOf: (bean: object) => string): Map<object, string> {
  const peersByGroup = new Map<string, object[]>();
  for (const [step, part] of heldBy(owner)) {
    if (!isBean(part)) continue;
    const group = `${step.replace(/\[\d+\]$/, '')} ${groupOf(part)}`;
    if (!peersByGroup.get(group)?.push(part)) peersByGroup.set(group, [part]);
  }
  const halves = new Map<object, string>();
  for (const [group, peers] of peersByGroup) {
    for (const [rank, bean] of peers.entries())
      halves.set(bean, hash('sha1', `${name}${group} ${rank}/${peers.length}`, 'base64').slice(0, HALF_KEY_LENGTH));
  }
  return halves;
}
