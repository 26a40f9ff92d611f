import { ValueError } from '../../container/index.js';
import { checkUrl, LiveChanges, type EngineContext } from '../../engine/index.js';
import type { DiskFrontier } from '../../frontier/index.js';
import type { JavaPattern } from '../../java/index.js';
import { directivePrefix, Uri } from '../../uri/index.js';
import type { Outcome } from '../api-types.js';
import type { BuiltJob } from './built-job.js';
import { patternOf, type UriFilter } from './inspection.js';

export type SettingValue = string | number | boolean | string[];

export interface Block {
  pattern?: string;
  site?: string;
}

export interface SheetChange {
  name: string;
  /** Null removes a setting. */
  settings?: Record<string, SettingValue | null>;
  sites?: string[];
}

const BLOCKS = 'liveBlocks.patterns';

/** The calls that change a running crawl. Each is logged, and durable before it is answered. */
export function steeringOf(built: BuiltJob) {
  const frontier = () => built.job.frontier as DiskFrontier;
  const live = () => built.job.container.ofType(LiveChanges)[0]!;
  const blocked = () => built.job.blocks.sources;

  async function steer(work: (main: EngineContext) => Outcome | Promise<Outcome>): Promise<Outcome> {
    const { context } = await built.active();
    let outcome!: Outcome;
    await context.importing(async () => {
      outcome = await work(context);
      context.log('INFO', outcome.message);
      await context.commit();
    });
    return outcome;
  }

  return {
    purge: ({ queue, uri }: UriFilter) =>
      steer(async () => {
        const count = await frontier().purges.run([patternOf(queue)], patternOf(uri));
        return { count, message: `URIs purged by ${JSON.stringify({ queue, uri })}: ${count}` };
      }),

    addSeeds: (given: string[]) =>
      steer(async (main) => {
        const seeds = given.map((seed) => checkUrl('The seed', seed.trim()));
        await main.addSeeds({ lines: () => seeds, describe: () => "the operator's seeds" });
        return { count: seeds.length, message: `Seeds added: ${seeds.length}, the first being ${seeds[0]}` };
      }),

    block: (block: Block) =>
      steer(async () => {
        const pattern = patternOf(sourceOf(block));
        if (!blocked().includes(pattern.source))
          live().make({ path: BLOCKS, operation: 'add', value: [pattern.source] });
        // Going through every queue of a large crawl takes minutes, and the site would be fetched meanwhile.
        const first = block.site === undefined ? [] : [likelyQueuesOf(block.site)];
        const count = await frontier().purges.run([...first, patternOf()], pattern);
        return { count, message: `Blocked ${block.site ?? pattern.source}. URIs purged: ${count}` };
      }),

    unblock: (block: Block) =>
      steer(() => {
        const source = sourceOf(block);
        if (!blocked().includes(source)) throw new ValueError(`${block.site ?? source} is not blocked.`);
        live().make({ path: BLOCKS, operation: 'set', value: blocked().filter((other) => other !== source) });
        return { message: `Unblocked ${block.site ?? source}` };
      }),

    /** It works before the launch too. */
    async set(path: string, value: SettingValue): Promise<Outcome> {
      const change = () => ({ message: live().objects.changeSetting(path, 'set', value) ?? `${path} is set` });
      return live().objects.launched ? steer(change) : change();
    },

    changeSheet: ({ name: path, settings = {}, sites = [] }: SheetChange) =>
      steer(() => {
        const changes = live();
        const { sheets } = changes.objects;
        const prefixes = sites.map((site) =>
          directivePrefix(site.includes('(') ? site : checkUrl('The site', site.trim())),
        );
        for (const [key, value] of Object.entries(settings)) if (value !== null) sheets.check(key, value);
        if (Object.keys(settings).length === 0 && !sheets.byName.has(path))
          throw new ValueError(`There is no sheet "${path}".`);
        for (const [key, value] of Object.entries(settings)) {
          changes.make(
            value === null
              ? { path, operation: 'removeOverlay', value: key }
              : { path, operation: 'overlay', value: [key, value] },
          );
        }
        for (const value of prefixes)
          if (!sheets.isAssociated(path, value)) changes.make({ path, operation: 'associate', value });
        return {
          message: `The sheet ${path} is changed${prefixes.length > 0 ? `, and applies to ${prefixes.join(' ')}` : ''}`,
        };
      }),

    wake: (retiredToo: boolean) =>
      steer(async () => {
        const { operations } = frontier();
        const count = (await operations.wakeAll()) + (retiredToo ? await operations.reconsiderRetired() : 0);
        return { count, message: `Queues woken: ${count}` };
      }),
  };
}

/** A site is a host with all its subdomains, on any port. */
function sourceOf({ pattern, site }: Block): string {
  if ((pattern === undefined) === (site === undefined)) throw new ValueError('Give either a pattern or a site.');
  if (site === undefined) return pattern!;
  return String.raw`\w+://([^/]*[.@])?${quoted(hostOf(site))}(:\d+)?/.*`;
}

/** Most policies name a queue after its host, as it is or as a SURT. */
function likelyQueuesOf(site: string): JavaPattern {
  const host = hostOf(site);
  return patternOf(`.*(${quoted(host)}|${quoted(host.split('.').reverse().join())}).*`);
}

function hostOf(site: string): string {
  const { host, pathQuery } = Uri.parse(checkUrl('The site', site.trim()));
  if (host && pathQuery === '/') return host;
  throw new ValueError(`"${site}" is not a whole site. Block a part of one with a pattern.`);
}

const quoted = (text: string): string => text.replace(/\W/g, '\\$&');
