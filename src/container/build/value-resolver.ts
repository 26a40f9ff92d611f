import { evaluateTemplate } from '../expressions/evaluate-template.js';
import type { ValueNode } from '../model.js';
import { AlreadyReported, elementOrigins } from '../property-path.js';
import { string } from '../values/scalar-types.js';
import { FAULTY, type BeanRecord } from './bean-record.js';
import type { Wiring } from './wiring.js';

/** Turns the values of a definition into config form: references become beans, and expressions their results. */
export class ValueResolver {
  constructor(private readonly wiring: Wiring) {}

  /** `FAULTY` if any part is. All parts are tried, so that every fault is reported. */
  resolve(node: ValueNode, owner: BeanRecord, path: string): unknown {
    try {
      return this.valueOf(node, owner, path);
    } catch (error) {
      if (error instanceof RangeError) throw error;
      this.wiring.findings.fault(error, owner, node.origin, path, 'name' in node ? node.name : undefined);
      return FAULTY;
    }
  }

  private valueOf(node: ValueNode, owner: BeanRecord, path: string): unknown {
    const { wiring } = this;
    const label = `${owner.label}.${path}`;
    const bean = (name: string) => wiring.require(name, label);
    const evaluate = (text: string) => evaluateTemplate(text, { variables: wiring.model.variables, bean });
    switch (node.kind) {
      case 'faulty':
        throw new AlreadyReported();
      case 'null':
        return null;
      case 'text':
        return evaluate(node.text);
      case 'texts':
        return node.texts;
      case 'ref':
        return bean(string.convert(evaluate(node.name)));
      case 'idref':
        wiring.requireRecord(node.name);
        return node.name;
      case 'bean':
        return wiring.inner(node.definition, label);
      case 'map': {
        const entries = new Map(node.entries.map(([key, value]) => [string.convert(evaluate(key)), value]));
        const map = new Map([...entries].map(([key, value]) => [key, this.resolve(value, owner, `${path}[${key}]`)]));
        return withOrigins(map, [...entries.values()]);
      }
      default: {
        const values = node.items.map((item, index) => this.resolve(item, owner, `${path}[${index}]`));
        if (node.kind === 'list') return withOrigins(values, node.items);
        const distinct = new Map(values.map((value, index) => [value, node.items[index]!]));
        return withOrigins([...distinct.keys()], [...distinct.values()]);
      }
    }
  }
}

function withOrigins(collection: unknown[] | Map<string, unknown>, nodes: readonly ValueNode[]): unknown {
  elementOrigins.set(
    collection,
    nodes.map(({ origin }) => origin),
  );
  return (Array.isArray(collection) ? collection : [...collection.values()]).includes(FAULTY) ? FAULTY : collection;
}
