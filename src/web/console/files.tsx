import { ask } from './engine.js';
import { bytes } from './formats.js';
import type { TabProps } from './job-page.js';
import { Fault, Field, Table, Task } from './parts.js';

export function Files({ job, path }: TabProps) {
  async function copy(field: (name: string) => string): Promise<undefined> {
    const form = new URLSearchParams({
      copyTo: field('name'),
      asProfile: field('button') === 'As a profile' ? 'on' : '',
    });
    const { shortName, url } = await ask<{ shortName: string; url: string }>(path, form);
    if (shortName === job.name) throw new Error('That name is taken, or is not the name of one folder.');
    location.assign(url);
  }
  return (
    <>
      <section class="card">
        <h3>Reports and logs</h3>
        <div class="row">
          {job.reports.map((name) => (
            <a href={`${path}/report/${name}`}>{name.replace(/Report$/, '')}</a>
          ))}
          {job.lastLaunch && <a href={`${path}/jobdir/latest/`}>Latest launch</a>}
          <a href={`${path}/jobdir/`}>Job folder</a>
        </div>
      </section>
      <section class="card">
        <h3>WARCs</h3>
        <Fault text={job.warcsFault} />
        <Table
          rows={job.warcs}
          columns={{
            File: ({ name, url }) => (
              <a href={`${path}/${url}`} download={name}>
                {name}
              </a>
            ),
            '#Size': (warc) => bytes(warc.bytes),
          }}
        />
      </section>
      <div class="grid">
        <Task title="Copy the job" buttons={['As a job', 'As a profile']} run={copy}>
          <Field label="Name" name="name" required />
        </Task>
      </div>
    </>
  );
}
