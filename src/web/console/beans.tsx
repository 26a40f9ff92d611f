import { usePolled } from './engine.js';
import type { TabProps } from './job-page.js';
import { Fault, Table } from './parts.js';

interface Named {
  name: string;
  url: string;
  children: Named[];
}

interface Entry {
  field?: string;
  url?: string;
  key?: string;
  class?: string;
  propValue?: Entry[] | string | number | boolean | null;
  properties?: Entry[];
}

const allOf = (beans: Named[]): Named[] => beans.flatMap((bean) => [bean, ...allOf(bean.children)]);

function Value({ entry: { key, url, class: className, propValue, properties } }: { entry: Entry }) {
  if (key) return <a href={url}>{key}</a>;
  const parts = properties ?? propValue;
  if (!Array.isArray(parts)) return <code>{String(parts ?? className ?? 'null')}</code>;
  return (
    <Table
      rows={parts}
      columns={{ [className!.replace(/.*\./, '')]: (part) => part.field, Value: (part) => <Value entry={part} /> }}
    />
  );
}

export function Beans({ job, path, beanPath = '' }: TabProps) {
  const { data, error } = usePolled<{ bean?: Entry; problem?: string; allNamedCrawlBeans: Named[] }>(
    `${path}/beans/${encodeURIComponent(beanPath)}?${job.status}`,
    Infinity,
  );
  const names = allOf(data?.allNamedCrawlBeans ?? []).sort((a, b) => a.name.localeCompare(b.name));
  return (
    <section class="card">
      <Fault text={error ?? data?.problem} />
      <div class="row">
        {names.map(({ name, url }) => (
          <a href={url}>{name}</a>
        ))}
      </div>
      {data?.bean && (
        <>
          <h3>{beanPath}</h3>
          <Value entry={data.bean} />
        </>
      )}
    </section>
  );
}
