import type { Outcome } from '../api-types.js';
import { ask, withQuery } from './engine.js';
import { Explain } from './explain.js';
import { count, words } from './formats.js';
import type { TabProps } from './job-page.js';
import { Field, Task } from './parts.js';

type Fields = (name: string) => string;

function settingsIn(text: string): Record<string, string> {
  const pairs = text
    .split('\n')
    .filter((line) => line.trim())
    .map((line): [string, string] => {
      const [, path, value] = /^([^=]+)=(.*)$/.exec(line.trim()) ?? [];
      if (path === undefined) throw new Error(`Write "${line}" as bean.property=value.`);
      return [path.trim(), value!.trim()];
    });
  return Object.fromEntries(pairs);
}

export function Steering({ job, path }: TabProps) {
  const change = async (call: string, body: object) => (await ask<Outcome>(`${path}/${call}`, body)).message;
  async function onQueued(field: Fields) {
    const uri = field('uri') || '.*';
    const found = await ask<{ count: number; uris: string[] }>(
      withQuery(`${path}/queued`, { uri: field('uri'), limit: '20' }),
    );
    if (field('button') === 'List')
      return (
        <>
          Queued: {count(found.count)}
          <pre class="wide">{found.uris.join('\n')}</pre>
        </>
      );
    return confirm(`Purge ${count(found.count)} queued URLs?`) && change('queued/purge', { uri });
  }
  return (
    <div class="grid">
      <Task title="Add seeds" buttons={['Add']} run={(field) => change('seeds', { seeds: words(field('seeds')) })}>
        <Field label="Seeds" name="seeds" hint="https://example.org/" rows={3} required />
      </Task>
      <Task
        title="Block"
        buttons={['Block', 'Unblock']}
        run={(field) =>
          change(field('button').toLowerCase(), {
            site: field('site') || undefined,
            pattern: field('pattern') || undefined,
          })
        }
      >
        <Field label="Site" name="site" hint="example.org" />
        <Field label="Or pattern" name="pattern" hint=".*/calendar/.*" />
        {job.blocks.length > 0 && <pre>{job.blocks.join('\n')}</pre>}
      </Task>
      <Task title="Queued URLs" buttons={['List', 'Purge']} run={onQueued}>
        <Field label="Pattern" name="uri" hint=".*\.pdf" />
      </Task>
      <Task
        title="Change a setting"
        buttons={['Set']}
        run={(field) => change('settings', { path: field('path'), value: field('value') })}
      >
        <Field label="Setting" name="path" hint="disposition.minDelayMs" required />
        <Field label="Value" name="value" />
      </Task>
      <Task
        title="Settings for some sites"
        buttons={['Apply']}
        run={async (field) =>
          change('sheets', {
            name: field('name'),
            sites: words(field('sites')),
            settings: settingsIn(field('settings')),
          })
        }
      >
        <Field label="Sheet" name="name" hint="veryPolite" required />
        <Field label="Sites" name="sites" hint="example.org" />
        <Field label="Settings" name="settings" hint="disposition.minDelayMs=10000" rows={2} />
      </Task>
      <Task
        title="Wake queues"
        buttons={['Snoozed', 'Snoozed and retired']}
        run={(field) => change('queues/wake', { retired: field('button') !== 'Snoozed' })}
      >
        <p class="quiet">A woken queue skips the rest of its present wait.</p>
      </Task>
      <Explain path={path} />
    </div>
  );
}
