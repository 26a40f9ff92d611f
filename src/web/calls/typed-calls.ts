import { join } from 'node:path';
import type { UriFilter } from '../job/inspection.js';
import type { Block, SettingValue, SheetChange } from '../job/steering.js';
import { actOnJob, type JobAction } from '../jobs/act-on-job.js';
import type { JobList } from '../jobs/job-list.js';
import type { ManagedJob } from '../jobs/managed-job.js';
import { readTail } from '../read-tail.js';
import { detailsOf, summaryOf } from './describe-job.js';
import { checkConfig, explainUrl, type ExplainQuery } from './examine-job.js';
import * as schema from './schemas.js';
import { fields, filled, flag, limit, list, outcome, rows, search, text, uriFilter, type Schema } from './schemas.js';

export interface TypedCall {
  /** The method, a space and the path. */
  route: string;
  summary: string;
  /** The query of a GET, or the JSON body of a POST. */
  input: Schema;
  output: Schema;
  run(job: ManagedJob, input: never, jobs: JobList): unknown;
}

type Search = { search: string; limit: number };
type NewJob = { name: string; profile?: string; seeds?: string[]; contact?: string };

const JOB = '/engine/job/{job}';
const seeds = { ...list(filled('A URL.')), minItems: 1 };

export const typedCalls: TypedCall[] = [
  {
    route: 'GET /engine/jobs',
    summary: 'List the jobs and the profiles',
    input: fields({}),
    output: schema.jobList,
    run: (_, __, jobs) => (jobs.rescan(), { jobs: jobs.all.map(summaryOf), profiles: jobs.profiles }),
  },
  {
    route: 'POST /engine/jobs',
    summary: 'Make a job from a profile',
    input: {
      ...fields(
        { name: text(), profile: text(), seeds, contact: text('The page that tells site owners who is crawling.') },
        'name',
      ),
      allOf: [
        { if: { required: ['seeds'] }, then: { required: ['contact'] } },
        { if: { required: ['contact'] }, then: { required: ['seeds'] } },
      ],
    },
    output: schema.jobSummary,
    run: async (_, { name, profile, seeds, contact }: NewJob, jobs) =>
      summaryOf(await jobs.create(name, profile, seeds && { seeds, contact: contact! })),
  },
  {
    route: `GET ${JOB}/status`,
    summary: 'Give the state, the counts and their last half hour',
    input: fields({}),
    output: schema.jobDetails,
    run: detailsOf,
  },
  {
    route: `POST ${JOB}/actions`,
    summary: "Carry out one of Heritrix's actions, or say why not",
    input: fields(
      {
        action: {
          ...text(),
          enum: ['build', 'launch', 'pause', 'unpause', 'checkpoint', 'terminate', 'teardown', 'delete'],
        },
        checkpoint: text('For a launch: the checkpoint to start from, or "latest".'),
        fresh: flag('For a launch: start anew, even if the last one is unfinished.'),
      },
      'action',
    ),
    output: schema.jobSummary,
    run: (job, action: JobAction, jobs) => actOnJob(jobs, job, action).then(() => summaryOf(job)),
  },
  {
    route: `GET ${JOB}/queued`,
    summary: 'Count and list queued URLs',
    input: fields({ ...uriFilter, limit }),
    output: schema.queuedUris,
    run: (job, query: UriFilter & Search) =>
      job.built().call('queued', { queue: query.queue, uri: query.uri }, query.limit),
  },
  {
    route: `POST ${JOB}/queued/purge`,
    summary: 'Remove queued URLs. They stay seen',
    input: fields({ ...uriFilter, uri: { ...uriFilter.uri, minLength: 1 } }, 'uri'),
    output: outcome,
    run: (job, filter: UriFilter) => job.built().call('purge', filter),
  },
  {
    route: `GET ${JOB}/queues`,
    summary: 'Say why queues are idle, and until when',
    input: fields({ queue: uriFilter.queue, limit }),
    output: rows(schema.queueRow),
    run: (job, query: UriFilter & Search) => job.built().call('queues', query.queue, query.limit),
  },
  {
    route: `POST ${JOB}/queues/wake`,
    summary: 'Wake the snoozed queues',
    input: fields({ retired: flag('Give the retired ones another turn too.') }),
    output: outcome,
    run: (job, { retired = false }: { retired?: boolean }) => job.built().call('wake', retired),
  },
  {
    route: `GET ${JOB}/hosts`,
    summary: 'List the hosts, the most fetched first',
    input: fields({ search, limit }),
    output: rows(schema.hostRow),
    run: (job, query: Search) => job.built().call('hosts', query.search, query.limit),
  },
  {
    route: `GET ${JOB}/seeds`,
    summary: 'List the seeds, the failed ones first',
    input: fields({ search, limit }),
    output: rows(schema.seedRow),
    run: (job, query: Search) => job.built().call('seeds', query.search, query.limit),
  },
  {
    route: `POST ${JOB}/seeds`,
    summary: 'Add seeds, which widen the scope',
    input: fields({ seeds }, 'seeds'),
    output: outcome,
    run: (job, body: { seeds: string[] }) => job.built().call('addSeeds', body.seeds),
  },
  {
    route: `POST ${JOB}/block`,
    summary: 'Block a pattern or a site, and purge what is queued of it',
    input: schema.block,
    output: outcome,
    run: (job, block: Block) => job.built().call('block', block),
  },
  {
    route: `POST ${JOB}/unblock`,
    summary: 'Lift a block, for the URLs that have not been met yet',
    input: schema.block,
    output: outcome,
    run: (job, block: Block) => job.built().call('unblock', block),
  },
  {
    route: `POST ${JOB}/settings`,
    summary: 'Change a setting',
    input: fields({ path: text('Such as disposition.minDelayMs.'), value: schema.settingValue }, 'path', 'value'),
    output: outcome,
    run: (job, { path, value }: { path: string; value: SettingValue }) => job.built().call('set', path, value),
  },
  {
    route: `POST ${JOB}/sheets`,
    summary: 'Make or change a sheet, and apply it to sites',
    input: fields(
      {
        name: filled("The sheet's name."),
        settings: {
          type: 'object',
          description: 'Values by path. Null removes one.',
          additionalProperties: { ...schema.settingValue, type: [...schema.settingValue.type!, 'null'] },
        },
        sites: list(filled('A host name, a URL or a SURT prefix.')),
      },
      'name',
    ),
    output: outcome,
    run: (job, change: SheetChange) => job.built().call('changeSheet', change),
  },
  {
    route: `GET ${JOB}/explain`,
    summary: 'Say what the job does with a URL, and why',
    input: fields(
      {
        url: filled('The URL.'),
        via: text('The page that links to it.'),
        hops: { ...text('Its hop path, such as LLE, or - for a seed.'), pattern: '^(-|[LPEXRIMS]*)$' },
        history: flag('While the job runs: also look for it in the logs and WARCs.'),
      },
      'url',
    ),
    output: schema.explanation,
    run: (job, query: ExplainQuery) => explainUrl(job, query),
  },
  {
    route: `GET ${JOB}/log`,
    summary: 'Search the last 256 MB of crawl.log, newest first',
    input: fields({ search, limit }),
    output: rows(text()),
    run: (job, query: Search) => {
      const configured = job.pathOf(/\.crawlLogPath$/);
      const isKnown = configured !== undefined && !configured.includes('${launchId}');
      return readTail(
        isKnown ? configured : join(job.folder, 'latest', 'logs', 'crawl.log'),
        query.limit,
        query.search,
      );
    },
  },
  {
    route: `POST ${JOB}/check`,
    summary: 'Check the config, or a draft of it',
    input: fields({ draft: text('The text to check in place of the saved one.') }),
    output: schema.verdict,
    run: (job, { draft }: { draft?: string }) => checkConfig(job, draft),
  },
];
