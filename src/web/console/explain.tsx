import { ask, withQuery } from './engine.js';
import { Field, Table, Task } from './parts.js';

interface Rule {
  className: string;
  line: number;
  decision: string;
  isDecisive: boolean;
  rules?: Rule[];
}

interface Explanation {
  inScope: boolean;
  blockedBy?: string;
  isSeen?: boolean;
  queue: string;
  scope: Rule;
  sheets: { name: string }[];
}

const leavesOf = (rule: Rule): Rule[] => rule.rules?.flatMap(leavesOf) ?? [rule];

export function Explain({ path }: { path: string }) {
  async function explain(field: (name: string) => string) {
    const { inScope, blockedBy, isSeen, queue, scope, sheets } = await ask<Explanation>(
      withQuery(`${path}/explain`, { url: field('url'), hops: field('hops') }),
    );
    return (
      <>
        <p>
          {blockedBy ? `Blocked by ${blockedBy}.` : inScope ? 'In scope.' : 'Out of scope.'}{' '}
          {isSeen && 'It has been queued.'} Queue: {queue}
          {sheets.length > 0 && ` Sheets: ${sheets.map(({ name }) => name).join(', ')}`}
        </p>
        <Table
          rows={leavesOf(scope).filter(({ decision }) => decision !== 'NONE')}
          columns={{
            Rule: (rule) => rule.className,
            '#Line': (rule) => rule.line,
            Verdict: (rule) => (rule.isDecisive ? <b>{rule.decision}</b> : rule.decision),
          }}
        />
      </>
    );
  }
  return (
    <Task title="Explain a URL" buttons={['Explain']} run={explain}>
      <Field label="URL" name="url" required />
      <Field label="Hop path" name="hops" hint="L" />
    </Task>
  );
}
