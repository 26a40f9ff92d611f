import { simpleNameOf } from '../declare/bean.js';
import type { BeanDefinition } from '../model.js';
import type { Origin } from '../problem.js';

/** What the container knows about one bean. */
export interface BeanRecord {
  /** Its name in the config, or a generated one. */
  readonly name: string;
  /** How messages name it: by its own name, or by the path to it, such as `scope.rules[2]`. */
  readonly label: string;
  readonly origin: Origin;
  /** With what it inherits. A default bean has an empty one. */
  readonly definition: BeanDefinition;
  /** Undefined if it could not be made. */
  readonly instance: object | undefined;
  state: 'constructed' | 'wiring' | 'wired';
  /** What others get when they refer to it: the instance, or a factory's product. */
  value: unknown;
  faulty: boolean;
}

/** Stands for a value whose fault has been reported. */
export const FAULTY = Symbol('faulty');

/** Spring names a top-level bean without an id after its class, which is long for a message. */
export function labelOf(name: string, instance: object | undefined): string {
  return instance && /\..*#\d+$/.test(name) ? simpleNameOf(instance) : name.replace(/^.*\.(?=\w+#\d+$)|#\d+$/g, '');
}
