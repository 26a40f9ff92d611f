import { useState } from 'preact/hooks';
import type { JobSummary } from '../api-types.js';
import { ask, jobPath, usePolled } from './engine.js';
import { bytes, count, moment, words } from './formats.js';
import { Badge, Fault, Field, Table, Task } from './parts.js';

export function JobListPage() {
  const { data, error } = usePolled<{ jobs: JobSummary[]; profiles: string[] }>('/engine/jobs', 3000);
  const [profile, setProfile] = useState('');
  const isOwnProfile = data?.jobs.some((job) => job.isProfile && job.name === profile);
  async function create(field: (name: string) => string): Promise<undefined> {
    const outline = isOwnProfile ? {} : { seeds: words(field('seeds')), contact: field('contact') };
    const job = await ask<JobSummary>('/engine/jobs', { name: field('name'), profile, ...outline });
    location.assign(jobPath(job.name));
  }
  return (
    <>
      <h1>Jobs</h1>
      <Fault text={error} />
      <section class="card">
        <Table
          rows={data?.jobs}
          columns={{
            Job: ({ name }) => <a href={jobPath(name)}>{name}</a>,
            Status: (job) => <Badge job={job} />,
            '#Downloaded': ({ progress }) => progress && count(progress.succeeded),
            '#Queued': ({ progress }) => progress && count(progress.queued),
            '#Size': ({ progress }) => progress && bytes(progress.bytes),
            'Last launch': (job) => moment(job.lastLaunch),
          }}
        />
      </section>
      <div class="grid">
        <Task title="New job" buttons={['Create']} run={create}>
          <Field label="Name" name="name" required />
          <label>
            Profile
            <select onChange={(event) => setProfile(event.currentTarget.value)}>
              {data?.profiles.map((name) => (
                <option key={name}>{name}</option>
              ))}
            </select>
          </label>
          {!isOwnProfile && (
            <>
              <Field label="Seeds" name="seeds" hint="https://example.org/" rows={3} required />
              <Field label="Contact page" name="contact" hint="https://example.org/about-our-crawler" required />
            </>
          )}
        </Task>
      </div>
    </>
  );
}
