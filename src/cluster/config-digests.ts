import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { classNameOf, ConfigFile, ConfigPath, readLines, settingsOf, type Container } from '../container/index.js';
import { SECRET, type Job } from '../engine/index.js';

/** The size of a machine, its disks, and its way to the network. */
const PER_MACHINE = new Set(
  `workerThreads maxToeThreads maxComputeSeconds recorderInBufferBytes pauseAtStart poolMaxActive
   monitorPaths monitorMounts monitorConfigPaths pauseThresholdMiB pauseThresholdKb executable
   httpBindAddress httpProxyHost httpProxyPort httpProxyUser socksProxyHost socksProxyPort socksProxyUsername
   dnsOverHttpServer brokerList caFile saslUser`.split(/\s+/),
);
const FILE_NAMING = new Set(['prefix', 'template']);

/** A digest for each part of a job that decides what is captured, under a name that the operator can find. */
export function configDigests({ container, pluginCode }: Job): Record<string, string> {
  const digests: Record<string, string> = {};
  for (const bean of container.beans) {
    // What Spring's helpers hold counts where it is put.
    if (bean instanceof ConfigPath || classNameOf(bean).startsWith('org.springframework.')) continue;
    const label = container.labelOf(bean);
    digests[label] = digestOf([classNameOf(bean)]);
    const settings = settingsOf(bean);
    for (const [name, setting] of settings) {
      const { kind, isSet, raw, rawDefault } = setting;
      if (kind === 'ignored' || PER_MACHINE.has(name) || SECRET.test(name)) continue;
      if (FILE_NAMING.has(name) && settings.has('storePaths')) continue;
      const value = setting.peek();
      if ([value].flat().some((held) => held instanceof ConfigPath)) {
        if (value instanceof ConfigFile && value.output === undefined && value.exists)
          digests[`the file of ${label}.${name}`] = digestOf(readLines(value.resolve(), value.encoding.value));
        continue;
      }
      // A default is left out, so that a release that adds a setting can join.
      const text = textOf(raw, container);
      if (isSet && text !== textOf(rawDefault, container)) digests[`${label}.${name}`] = digestOf([text]);
    }
  }
  for (const file of pluginCode?.files ?? [])
    digests[`the plug-in ${basename(file)}`] = digestOf([readFileSync(file, 'utf8')]);
  return digests;
}

export function differences(ours: Record<string, string>, theirs: Record<string, string>): string[] {
  return Object.keys({ ...ours, ...theirs }).filter((name) => ours[name] !== theirs[name]);
}

function digestOf(lines: Iterable<string>): string {
  const hash = createHash('sha256');
  for (const line of lines) hash.update(`${line}\n`);
  return hash.digest('base64url').slice(0, 12);
}

function textOf(raw: unknown, container: Container): string {
  if (typeof raw !== 'object' || raw === null) return String(raw);
  if (Array.isArray(raw) || raw instanceof Set)
    return JSON.stringify(Array.from(raw as Iterable<unknown>, (item) => textOf(item, container)));
  const isMap = raw instanceof Map || Object.getPrototypeOf(raw) === Object.prototype;
  if (!isMap) return `bean ${container.labelOf(raw)}`;
  const entries = raw instanceof Map ? [...(raw as Map<string, unknown>)] : Object.entries(raw);
  return textOf(
    entries.filter(([key]) => !SECRET.test(key)),
    container,
  );
}
