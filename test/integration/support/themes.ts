import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { DOMParser } from '@xmldom/xmldom';
import { makeJob, type JobSpec } from './job.js';

const escaped = (text: string) => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('"', '&quot;');
const bean = (name: string, properties: Record<string, unknown>) => {
  const given = Object.entries(properties).filter(([, value]) => value !== undefined);
  return `<bean class="${name}">${given.map(([key, value]) => `<property name="${key}">${valueXml(value)}</property>`).join('\n')}</bean>`;
};

function valueXml(value: unknown): string {
  if (Array.isArray(value)) return `<list>${value.map(valueXml).join('')}</list>`;
  if (typeof value !== 'object')
    return String(value).startsWith('<bean') ? String(value) : `<value>${escaped(String(value))}</value>`;
  return `<map>${Object.entries(value)
    .map(([key, item]) => `<entry key="${key}">${valueXml(item)}</entry>`)
    .join('')}</map>`;
}

export const pathRule = (path?: string) =>
  path && bean('org.archive.modules.deciderules.MatchesRegexDecideRule', { regex: `http://[^/]+${path}` });
export const bucket = (properties) => bean('inheritrix.datascraper.Bucket', properties);
export const clue = (properties) => bean('inheritrix.datascraper.Clue', properties);
export const theme = (name, { on, ...properties }: any) =>
  bean('inheritrix.datascraper.Theme', { name, rule: pathRule(on), ...properties });
export const ruleFilesTheme = (path, on?) =>
  bean('inheritrix.datascraper.RuleFilesTheme', { path, rule: pathRule(on) });

export const scraperXml = (themes: string[], properties = {}) =>
  bean('inheritrix.datascraper.ScraperProcessor', { directory: 'records', themes, ...properties }).replace(
    '<bean',
    '<bean id="scraper"',
  );

export const makeScrapingJob = (themes: string[], spec: JobSpec) =>
  makeJob({
    ...spec,
    beans: scraperXml(themes) + (spec.beans ?? ''),
    after: { fetchHttp: 'scraper', ...spec.after },
    settings: { 'crawlController.workerThreads': 2, ...spec.settings },
  });

const childrenOf = (element) => Array.from<any>(element.childNodes).filter(({ nodeType }) => nodeType === 1);

/** An element as its text, or as a list of `[name, content]`. */
export const contentOf = (element) =>
  childrenOf(element).length === 0
    ? element.textContent
    : childrenOf(element).map((child) => [child.nodeName, contentOf(child)]);

export function parseResult(text: string) {
  const onError = (level, message) => {
    if (level === 'warning') return;
    throw new Error(`${message} in:\n${text}`);
  };
  const parts = contentOf(new DOMParser({ onError }).parseFromString(text, 'text/xml').documentElement);
  return {
    ...Object.fromEntries(parts),
    precedence: parts.filter(([name]) => name === 'precedence').map(([, value]) => value),
    parts,
  };
}

/** The result files of a theme, in the order of their URLs. */
export function resultsIn(folder: string, name: string) {
  const files = existsSync(join(folder, name)) ? readdirSync(join(folder, name)) : [];
  const results = files.map((file) => ({ file, ...parseResult(readFileSync(join(folder, name, file), 'utf8')) }));
  return results.sort((a, b) => a.fullpath.localeCompare(b.fullpath, 'en', { numeric: true }));
}

/** A bucket's items as objects. */
export const itemsOf = (content) => (content === '' ? [] : content.map(([, fields]) => Object.fromEntries(fields)));
