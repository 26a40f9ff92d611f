// Jobs that are loaded, never run.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { checkJob, loadJob } from '../../src/engine/index.js';
import { temporaryFolder } from '../support/contexts.js';

export const PROFILE = readFileSync(
  new URL('../../profiles/default/crawler-beans.cxml', import.meta.url),
  'utf8',
).replace('metadata.operatorContactUrl=', '$&http://operator.test/');

/** The line that further beans start on. */
export const ADDED_LINE = PROFILE.trimEnd().split('\n').length;

export interface Spec {
  beans?: string;
  edit?: (config: string) => string;
  files?: Record<string, string | Uint8Array>;
  set?: Record<string, string>;
}

export function jobFolder({ beans = '', edit = (config) => config, files }: Spec = {}): string {
  const folder = temporaryFolder();
  const config = edit(PROFILE.replace('</beans>', () => `${beans}</beans>`));
  const all = { 'crawler-beans.cxml': config, 'seeds.txt': 'http://site.test/\n', ...files };
  for (const [name, content] of Object.entries(all)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

const optionsOf = ({ set = {} }: Spec) => ({ overrides: Object.entries(set) });

export const check = (spec: Spec = {}) => checkJob(jobFolder(spec), optionsOf(spec));

export async function load(spec: Spec = {}) {
  const { container, notes } = await loadJob(jobFolder(spec), optionsOf(spec));
  return { notes, bean: (name: string): any => container.beans.find((each) => container.labelOf(each) === name) };
}

export const texts = (problems): string[] =>
  problems.map(
    ({ file, line, message, remedy }) => `${basename(file)}:${line}: ${message}${remedy ? ` | ${remedy}` : ''}`,
  );

export function beanXml(id: string, className: string, properties: Record<string, string> = {}): string {
  const inner = Object.entries(properties).map(([name, value]) =>
    value.startsWith('<')
      ? `<property name="${name}">${value}</property>`
      : `<property name="${name}" value="${value}"/>`,
  );
  return `<bean id="${id}" class="${className}">${inner.join('')}</bean>`;
}
