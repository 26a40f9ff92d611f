// The types of plug-ins are stripped unchecked, and a wrong result would drop links or skip processors without a word.
import { inspect } from 'node:util';
import type { BeanClass } from '../../container/index.js';
import { DecideRule, PredicatedRule, Processor } from '../../crawl/index.js';
import { QueuePolicy } from '../../scope/index.js';

type Method = (this: object, ...given: unknown[]) => unknown;

interface Contract {
  kind: abstract new () => object;
  method: string;
  expected: string;
  holds(result: unknown): boolean;
  mayWait?: true;
}

const CONTRACTS: Contract[] = [
  {
    kind: DecideRule,
    method: 'judge',
    expected: "'ACCEPT', 'REJECT' or 'NONE'",
    holds: (result) => result === 'ACCEPT' || result === 'REJECT' || result === 'NONE',
  },
  { kind: PredicatedRule, method: 'holds', expected: 'true or false', holds: (result) => !(result instanceof Promise) },
  { kind: QueuePolicy, method: 'queueKeyOf', expected: 'a string', holds: (result) => typeof result === 'string' },
  {
    kind: Processor,
    method: 'handle',
    expected: "nothing, 'finish' or { jumpTo }",
    holds: (result) =>
      result === undefined ||
      result === 'finish' ||
      typeof (result as { jumpTo?: unknown } | null)?.jumpTo === 'string',
    mayWait: true,
  },
];

/** Makes the class's methods throw where they would return what the API does not allow. */
export function checkResults(className: string, type: BeanClass): void {
  const methods = type.prototype as Record<string, Method | undefined>;
  for (const contract of CONTRACTS) {
    const { kind, method, expected, mayWait } = contract;
    const original = methods[method];
    if (!(type.prototype instanceof kind) || original === undefined) continue;
    const checked = (result: unknown): unknown => {
      if (contract.holds(result)) return result;
      const shown = result instanceof Promise ? 'a promise' : inspect(result, { depth: 0, maxStringLength: 100 });
      throw new TypeError(`${method}() of ${className} must return ${expected}, but returned ${shown}`);
    };
    methods[method] = function (...given) {
      const result = original.apply(this, given);
      return mayWait && result instanceof Promise ? result.then(checked) : checked(result);
    };
  }
}
