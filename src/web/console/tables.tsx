import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import type { HostRow, Rows, SeedRow } from '../api-types.js';
import { usePolled, withQuery } from './engine.js';
import { bytes, count, moment } from './formats.js';
import type { TabProps } from './job-page.js';
import { Fault, Table } from './parts.js';

const LIMIT = 200;

interface SearchedProps<Row> {
  path: string;
  everyMs: number;
  queryOf?(search: string): Record<string, string>;
  show(rows: Row[] | undefined): ComponentChildren;
}

function Searched<Row>({ path, everyMs, queryOf = (search) => ({ search }), show }: SearchedProps<Row>) {
  const [search, setSearch] = useState('');
  const { data, error } = usePolled<Rows<Row>>(withQuery(path, { ...queryOf(search), limit: String(LIMIT) }), everyMs);
  return (
    <section class="card">
      <input
        type="search"
        aria-label="Search"
        placeholder="Search, then Enter"
        onChange={(event) => setSearch(event.currentTarget.value)}
      />
      <Fault text={error} />
      {show(data?.rows)}
      {(data?.isPartial || data?.rows.length === LIMIT) && (
        <p class="quiet">There may be more. Search, or see the files.</p>
      )}
    </section>
  );
}

export const Hosts = ({ path }: TabProps) => (
  <Searched<HostRow>
    path={`${path}/hosts`}
    everyMs={5000}
    show={(rows) => (
      <Table
        rows={rows}
        columns={{
          Host: (row) => row.host,
          '#Downloaded': (row) => count(row.uris),
          '#Size': (row) => bytes(row.bytes),
          '#Remaining': (row) => count(row.remaining),
          '#Failed': (row) => count(row.failures),
          '#Denied by robots.txt': (row) => count(row.robotsDenials),
        }}
      />
    )}
  />
);

export const Seeds = ({ path }: TabProps) => (
  <Searched<SeedRow>
    path={`${path}/seeds`}
    everyMs={5000}
    show={(rows) => (
      <Table
        rows={rows}
        columns={{
          Seed: (row) => row.seed,
          '#Status': (row) => row.status || 'waiting',
          'Redirects to': (row) => row.redirect,
        }}
      />
    )}
  />
);

type QueueRow = Record<'queue' | 'state' | 'reason' | 'until' | 'next', string> & { size: number };

export const Queues = ({ path }: TabProps) => (
  <Searched<QueueRow>
    path={`${path}/queues`}
    everyMs={5000}
    queryOf={(search) => ({ queue: search && `.*\\Q${search}\\E.*` })}
    show={(rows) => (
      <Table
        rows={rows}
        columns={{
          Queue: (row) => row.queue,
          '#URIs': (row) => count(row.size),
          State: (row) => row.state,
          Why: (row) => row.reason,
          Until: (row) => moment(row.until),
          Next: (row) => row.next,
        }}
      />
    )}
  />
);

export const CrawlLog = ({ path }: TabProps) => (
  <Searched<string>
    path={`${path}/log`}
    everyMs={2000}
    show={(rows) => (
      <pre class="wide">
        {rows?.map((line) => (
          <div class={/^\S+ +(-|[45]\d\d )/.test(line) ? 'bad' : undefined}>{line}</div>
        ))}
      </pre>
    )}
  />
);
