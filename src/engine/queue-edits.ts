// What made an earlier run retire a queue, or send it to sleep, may have been edited since.
import { createHash, hash } from 'node:crypto';
import {
  classNameOf,
  isBean,
  ReadSource,
  settingsOf,
  Sheet,
  type Container,
  type Declaration,
} from '../container/index.js';
import type { DiskFrontier } from '../frontier/index.js';
import { BeanDigests } from './bean-digests.js';
import type { EngineContext } from './engine-context.js';

const LIMITS = /(^|\.)(queueTotalBudget|forceRetire|(server|host|group)Max\w+|QuotaEnforcer)$/;
const DELAYS = /(^|\.)((min|max)DelayMs|delayFactor|retryDelaySeconds|respectCrawlDelay\w+|maxPerHostBandwidth\w+)$/;
const LONG_SLEEP_MS = 60_000;

export interface QueueSettings {
  limits: string;
  delays: string;
}

/** Take them before any live change. */
export function queueSettingsIn(container: Container): QueueSettings {
  const settingsByBean = new Map(container.beans.map((bean) => [bean, settingsOf(bean)]));
  return { limits: digestOf(LIMITS, container, settingsByBean), delays: digestOf(DELAYS, container, settingsByBean) };
}

export async function followQueueEdits(main: EngineContext, present: QueueSettings): Promise<void> {
  const earlier = main.state.keep('queue settings', { ...present });
  const { operations } = main.crawl.frontier as DiskFrontier;
  // They are not woken, since a server may have asked for the rest.
  if (earlier.delays !== present.delays && operations.lastWakeAt > Date.now() + LONG_SLEEP_MS) {
    const until = new Date(operations.lastWakeAt).toISOString();
    main.log(
      'WARNING',
      `A delay was edited, but queues sleep on as before, the last until ${until}. The script frontier.forceWakeQueues() wakes all.`,
    );
  }
  if (earlier.limits !== present.limits)
    main.log(
      'INFO',
      `A budget or quota was edited. Retired queues reconsidered: ${await operations.reconsiderRetired()}`,
    );
  if (!operations.isEnding) Object.assign(earlier, present);
}

/** Of the beans in use, settings and sheets' entries with such names, and of the associations that name such a sheet. */
function digestOf(names: RegExp, container: Container, settingsByBean: Map<object, Map<string, Declaration>>): string {
  const digests = new BeanDigests();
  const lines: string[] = [];
  const sheets = new Set<string>();
  const associations: [bean: object, sheets: string[]][] = [];
  for (const [bean, settings] of settingsByBean) {
    const sheet = bean instanceof Sheet ? bean : undefined;
    for (const { beans: held } of settings.values())
      for (const other of held) if (names.test(classNameOf(other))) lines.push(digests.of(other));
    for (const name of (sheet?.map.value ?? settings).keys()) {
      const owner = sheet && container.get(name.split('.')[0]!);
      if (!names.test(name) && !(isBean(owner) && names.test(classNameOf(owner)))) continue;
      lines.push(String([sheet?.name, name, sheet ? sheet.map.value.get(name) : settings.get(name)!.peek()]));
      if (sheet) sheets.add(sheet.name);
    }
    const targets = settings.get('targetSheetNames')?.peek() as string[] | undefined;
    if (targets) associations.push([bean, targets]);
  }
  for (const [bean, targets] of associations)
    if (targets.some((name) => sheets.has(name))) lines.push(digests.of(bean) + filesOf(bean).map(digestOfText).join());
  return hash('sha1', lines.sort().join('\n'), 'base64');
}

/** Those that a bean or the beans within it read. */
function filesOf(outer: object): ReadSource[] {
  const beans = new Set([outer]);
  for (const bean of beans)
    for (const { kind, beans: held } of settingsOf(bean).values())
      if (kind !== 'autowired') for (const inner of held) beans.add(inner);
  return [...beans].flatMap((bean) =>
    [...settingsOf(bean).values()].map((each) => each.peek()).filter((value) => value instanceof ReadSource),
  );
}

function digestOfText(source: ReadSource): string {
  const digest = createHash('sha1');
  try {
    for (const line of source.lines()) digest.update(`${line}\n`);
  } catch {
    // The bean that reads it names the fault.
  }
  return digest.digest('base64');
}
