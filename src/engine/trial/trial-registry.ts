import { bean, classNameOf, classNamesOf, type BeanClass, type Registry } from '../../container/index.js';
import { Archive, ReplayFetchDns, ReplayFetchHttp, ReplayFrontier } from './replay-beans.js';

/** The classes that reach other machines, and that no archive can stand in for. */
export const REACHES_OUT =
  /\.(FetchS?FTP|FetchWhois|ExtractorYoutubeDL|WbmPersistLoadProcessor|AMQP\w+|KafkaCrawlLogFeed|DecideRuleSequenceWithAMQPFeed)$/;

const HOOKS = 'process decided checkBeforeLaunch startOnMain beforeStopOnMain stopOnMain startOnWorker stopOnWorker';

export function trialRegistry(registry: Registry): Registry {
  const standIns: BeanClass[] = [Archive, ReplayFetchHttp, ReplayFetchDns, ReplayFrontier];
  for (const name of registry.classNames) if (REACHES_OUT.test(name)) standIns.push(silenced(registry.find(name)!));
  const byName = new Map(standIns.map((type) => [classNameOf(type), type]));
  return { find: (name) => byName.get(name) ?? registry.find(name), classNames: registry.classNames };
}

/** It takes the same settings, and does nothing. */
function silenced(type: BeanClass): BeanClass {
  class Silenced extends type {
    report(): string {
      return `Processor: ${classNameOf(type)}\n  Switched off for the replay\n`;
    }
  }
  for (const hook of HOOKS.split(' ')) Object.defineProperty(Silenced.prototype, hook, { value: () => {} });
  bean(...(classNamesOf(type) as [string]))(Silenced);
  return Silenced;
}
