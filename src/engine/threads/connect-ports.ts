import type { Container } from '../../container/index.js';
import { Port, type Wire } from '../../crawl/index.js';

/** A port with a name that stays the same from one launch to the next. */
export interface NamedPort {
  name: string;
  port: Port;
}

/** Finds the ports of all beans and of their collaborators, and numbers them alike on every thread. */
export function connectPorts(container: Container, wire: Wire): NamedPort[] {
  const beans = new Set<unknown>(container.beans);
  const found: NamedPort[] = [];
  const uses = new Map<string, number>();
  // Beans without a name may share a label.
  const unused = (name: string): string => {
    const earlier = uses.get(name) ?? 0;
    uses.set(name, earlier + 1);
    return earlier === 0 ? name : `${name}#${earlier}`;
  };
  const search = (owner: object, path: string, depth: number): void => {
    for (const [field, value] of Object.entries(owner) as [string, unknown][]) {
      if (value instanceof Port) {
        if (value.id >= 0) continue;
        value.name = unused(`${path}.${field}`);
        value.id = found.push({ name: value.name, port: value }) - 1;
        value.wire = wire;
      } else if (depth > 0 && typeof value === 'object' && value !== null && !beans.has(value)) {
        search(value, `${path}.${field}`, depth - 1);
      }
    }
  };
  for (const bean of container.beans) search(bean, container.labelOf(bean), 1);
  return found;
}
