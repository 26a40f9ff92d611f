// The types of plug-ins are stripped unchecked, and a wrong result would drop links or skip processors without a word.
import { inspect } from 'node:util';
import type { BeanClass } from '../../container/index.js';
import { DecideRule, PredicatedRule, Processor, type WorkerContext } from '../../crawl/index.js';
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
  { kind: PredicatedRule, method: 'holds', expected: 'true or false', holds: () => true },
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

/** Makes the class warn once of each method that returns what the API does not allow. A promise in vain is an error. */
export function checkResults(className: string, type: BeanClass): void {
  const methods = type.prototype as Record<string, Method | undefined>;
  let context: Pick<WorkerContext, 'log'> | undefined;
  const { startOnWorker } = methods;
  methods.startOnWorker = function (worker) {
    context = worker as WorkerContext;
    return startOnWorker?.call(this, worker);
  };
  for (const contract of CONTRACTS) {
    const { kind, method, expected, mayWait } = contract;
    const original = methods[method];
    if (!(type.prototype instanceof kind) || original === undefined) continue;
    const fault = (shown: string): string =>
      `${method}() of ${className} must return ${expected}, but returned ${shown}`;
    let hasWarned = false;
    const checked = (result: unknown): unknown => {
      if (hasWarned || contract.holds(result)) return result;
      hasWarned = context !== undefined;
      context?.log('WARNING', fault(inspect(result, { depth: 0, maxStringLength: 100 })));
      return result;
    };
    methods[method] = function (...given) {
      const result = original.apply(this, given);
      if (!(result instanceof Promise)) return checked(result);
      if (mayWait) return result.then(checked);
      throw new TypeError(fault('a promise'));
    };
  }
}
