import { useEffect, useState } from 'preact/hooks';
import type { JobDetails } from '../api-types.js';
import { Beans } from './beans.js';
import { ConfigEditor } from './config-editor.js';
import { ask, jobPath, usePolled } from './engine.js';
import { Files } from './files.js';
import { Overview } from './overview.js';
import { Badge, Fault } from './parts.js';
import { Script } from './script.js';
import { Steering } from './steering.js';
import { CrawlLog, Hosts, Queues, Seeds } from './tables.js';

const TABS = {
  Overview,
  Hosts,
  Seeds,
  Queues,
  Log: CrawlLog,
  Steer: Steering,
  Config: ConfigEditor,
  Files,
  Script,
  Beans,
};
const ENDING = 'This ends the crawl for good. Its WARCs are kept.';

export interface TabProps {
  job: JobDetails;
  path: string;
  beanPath?: string;
}

export function JobPage({ name, view, beanPath }: { name: string; view?: string; beanPath?: string }) {
  const path = jobPath(name);
  const { data: job, error, refresh } = usePolled<JobDetails>(`${path}/status`, 1000);
  const [hash, setHash] = useState(location.hash);
  useEffect(() => addEventListener('hashchange', () => setHash(location.hash)), []);
  if (job === undefined) return <Fault text={error} />;
  const tabs = Object.entries(TABS);
  const [shown, Tab] = tabs.find(([title]) => title.toLowerCase() === (hash.slice(1) || view)) ?? tabs[0]!;
  return (
    <>
      <Controls job={job} path={path} changed={refresh} />
      <Fault text={error} />
      <nav>
        {tabs.map(([title]) => (
          <a href={`#${title.toLowerCase()}`} aria-current={title === shown}>
            {title}
          </a>
        ))}
      </nav>
      <Tab job={job} path={path} beanPath={beanPath} />
    </>
  );
}

function Controls({ job, path, changed }: TabProps & { changed(): void }) {
  const [state, setState] = useState<{ isBusy?: boolean; error?: string }>({});
  const [start, setStart] = useState('');
  const mayLaunch = job.actions.includes('launch');
  function act(action: string): void {
    if (/^te/.test(action) && job.actions.includes('terminate') && !confirm(ENDING)) return;
    const origin =
      action !== 'launch' || start === '' ? {} : start === 'fresh' ? { fresh: true } : { checkpoint: start };
    setState({ isBusy: true });
    ask(`${path}/actions`, { action, ...origin })
      .then(
        () => (setState({}), setStart('')),
        ({ message }: Error) => setState({ error: message }),
      )
      .finally(changed);
  }
  return (
    <>
      <div class="row">
        <h1>{job.name}</h1>
        <Badge job={job} />
        <span class="spring" />
        {mayLaunch && (job.isResumable || job.checkpoints.length > 0) && (
          <select aria-label="Start from" value={start} onChange={(event) => setStart(event.currentTarget.value)}>
            <option value="">{job.isResumable ? 'Continue the last launch' : 'Start anew'}</option>
            {job.isResumable && <option value="fresh">Start anew</option>}
            {job.checkpoints.map((checkpoint) => (
              <option>{checkpoint}</option>
            ))}
          </select>
        )}
        {job.actions.map((action) => (
          <button
            key={action}
            class={/launch|unpause/.test(action) ? 'action main' : 'action'}
            disabled={state.isBusy}
            onClick={() => act(action)}
          >
            {action}
          </button>
        ))}
      </div>
      <Fault text={state.error} />
    </>
  );
}
