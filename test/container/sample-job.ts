import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import * as c from '../../src/container/index.js';

export abstract class Rule {
  beanName = '';
  readonly enabled = c.perUri(c.boolean, true, 'Whether it acts.');
}

@c.bean('test.Hops', 'test.OldHops')
export class Hops extends Rule {
  static readonly constructorArgs = ['maxHops', 'comment'];
  readonly maxHops = c.perUri(c.int, 20, 'The most hops.', { aliases: ['hopLimit'], min: 0 });
  readonly comment = c.setting(c.string, '', 'A remark.');
}

@c.bean('test.Sequence')
export class Sequence extends Rule {
  readonly rules = c.setting(c.listOf(c.beanOf(Rule)), () => [new Hops(), new Hops()], 'The rules.');
}

@c.bean('test.Values')
export class Values {
  readonly text = c.setting(c.string, '', 'Text.');
  readonly count = c.setting(c.int, 0, 'A count.');
  readonly size = c.setting(c.long, 0, 'A size.');
  readonly ratio = c.setting(c.float, 0, 'A ratio.');
  readonly flag = c.setting(c.boolean, false, 'A flag.');
  readonly mode = c.setting(c.enumOf('OPEN', 'STRICT'), 'OPEN', 'A mode.');
  readonly regex = c.setting(c.pattern, '.', 'A pattern.');
  readonly regexes = c.setting(c.listOf(c.pattern), [], 'Patterns.');
  readonly texts = c.setting(c.listOf(c.string), ['a'], 'Texts.');
  readonly table = c.setting(c.mapOf(c.string), {}, 'A table.');
  readonly dir = c.setting(c.path, '${launchId}/logs', 'A folder.');
  readonly dirs = c.setting(c.listOf(c.path), ['warcs'], 'Folders.', { under: this.dir });
  readonly source = c.setting(c.optional(c.readSource), null, 'Lines.');
  readonly other = c.setting(c.anyValue, null, 'Anything.');
  readonly scope = c.setting(c.optional(c.beanOf(Rule)), null, 'A rule.');
  readonly sheets = c.setting(c.mapOf(c.beanOf(c.Sheet)), {}, 'Sheets.');
  readonly cachePercent = c.ignored(c.int, -1, 'There is no such cache.');
  readonly legacy = c.unsupported(c.boolean, false, 'Leave it out.');

  validate(report: c.Report) {
    if (this.count.value === 13) report('thirteen is unlucky', 'count');
  }
}

@c.bean('test.Frontier')
export class Frontier {
  readonly scope = c.autowired(Rule, 'The scope.');
  readonly controller = c.autowired(
    c.lazy(() => Controller),
    'The controller.',
    { optional: true },
  );
}

@c.bean('test.Controller')
export class Controller {
  readonly frontier = c.autowired(Frontier, 'The frontier.');
  readonly hops = c.autowired(Hops, 'A limit.', { otherwise: () => new Hops() });
  readonly rules = c.autowiredAll(Rule, 'Every rule.');
}

@c.bean('test.Picky')
export class Picky {
  readonly rule = c.autowired(Rule, 'One rule.', { qualifier: 'second' });
  readonly name = c.setting(c.string, '', 'A name.', { required: true });
}

export const sampleBeans = [Hops, Sequence, Values, Frontier, Controller, Picky];
export const registry = c.createPlainRegistry(sampleBeans);
export const SPRING = 'org.springframework.beans.factory.config.';

const root = mkdtempSync(join(tmpdir(), 'container-'));
process.on('exit', () => rmSync(root, { recursive: true, force: true }));

export function folderWith(files) {
  const folder = mkdtempSync(join(root, 'job-'));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

/** The body starts on line 1. */
export function document(body, attributes = '') {
  const prefixes = ['p', 'c', 'util', 'context'].map(
    (name) => `xmlns:${name}="http://www.springframework.org/schema/${name}"`,
  );
  const namespaces = `xmlns="http://www.springframework.org/schema/beans" xmlns:xi="http://www.w3.org/2001/XInclude" ${prefixes.join(' ')}`;
  return `<beans ${namespaces} ${attributes}>${body}</beans>`;
}

export function loadFile(content, { files = {}, implicit = {}, ...options } = {}) {
  const model = c.readConfig(join(folderWith({ 'job.cxml': content, ...files }), 'job.cxml'), options);
  return c.buildContainer(structuredClone(model), registry, { implicit });
}

export const load = (body, options = {}) => loadFile(document(body), options);

export const overrides = (text, more = '') =>
  `<bean class="${SPRING}PropertyOverrideConfigurer" ${more}><property name="properties"><value>${text}</value></property></bean>`;

/** Each problem as `formatProblem` gives it, on one line and without the folder. */
export function problemsOf(action) {
  try {
    action();
  } catch (error) {
    if (!(error instanceof c.ConfigError)) throw error;
    return error.problems.map(brief);
  }
  throw new Error('No ConfigError was thrown.');
}

export const brief = (problem) =>
  c
    .formatProblem(problem)
    .replace(/\/\S*\/job-\w+\//g, '')
    .replace(/\n\s+/, ' | ');
export const problems = (body, options = {}) => problemsOf(() => load(body, options));
