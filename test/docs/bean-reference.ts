// Makes docs/beans.md from the declarations. `npm run docs` writes it.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { format, resolveConfig } from 'prettier';
import { defaultText, meaningText, typeText } from '../../src/cli/setting-texts.js';
import { simpleName } from '../../src/java/index.js';
import type { BeanClassDescription, SettingDescription } from '../../src/container/index.js';
import { beanCatalogue, builtInRegistry } from '../../src/engine/index.js';
import {
  LEFT_OUT_CLASSES,
  OLDER_CLASSES,
  OLDER_PROPERTIES,
  type Fate,
} from '../../src/engine/older-configs/older-names.js';

export const REFERENCE = fileURLToPath(new URL('../../docs/beans.md', import.meta.url));
const SOURCE = new URL('../../src/', import.meta.url);

const INTRODUCTION = `# Beans

Every bean class with its properties and defaults. \`inheritrix beans NAME\` shows the same for one class.
This page is made from the source by \`npm run docs\`.

- **per URI**: a sheet can change the property for some URIs.
- **autowired**: unless the config sets it, it is the job's bean of that type.
- **No meaning here**: the property loads, with a note.
- **Only the default works**: any other value stops the job.

Classes under \`dk.netarkivet\` and \`is.hi.bok\` come from the [module for NetarchiveSuite](plugins.md#netarchivesuite).
The page ends with the [names of older releases](#older-releases) and the [classes that are not supported](#not-supported).`;

const escaped = (text: string) =>
  text.replace(/`[^`]*`|[\\*_<>[\]]/g, (part) => (part.length > 1 ? part : `\\${part}`));
const code = (text: string) => text && `\`${text.replaceAll('\n', '\\n')}\``;

/** Padding would make the page several times as large. */
function table(head: string[], rows: string[][]): string {
  const line = (cells: string[]) => `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`;
  return ['<!-- prettier-ignore -->', line(head), line(head.map(() => '---')), ...rows.map(line)].join('\n');
}

function settingsTable(settings: readonly SettingDescription[]): string {
  const rows = settings.map((each) => [
    code(each.name),
    typeText(each),
    code(defaultText(each)),
    escaped(meaningText(each)),
  ]);
  return table(['property', 'type', 'default', 'meaning'], rows);
}

/** The first paragraph of the comment above each `@bean`, by class name. */
function summaries(): Map<string, string> {
  const found = new Map<string, string>();
  for (const file of readdirSync(SOURCE, { recursive: true, encoding: 'utf8' }).filter((name) =>
    name.endsWith('.ts'),
  )) {
    const text = readFileSync(new URL(file, SOURCE), 'utf8');
    for (const [, comment, name] of text.matchAll(/\/\*\*((?:(?!\*\/)[^])*)\*\/\n@bean\(\s*'([^']+)'/g)) {
      found.set(name, comment.replace(/\n \*/g, '').trim().replace(/ {2,}/g, ' '));
    }
  }
  return found;
}

/** Properties that so many classes share that they are shown once. */
const FAMILIES = [
  { title: 'Every processor', names: ['enabled', 'shouldProcessRule'], label: 'every processor' },
  { title: 'Every decide rule', names: ['enabled', 'comment'], label: 'every decide rule' },
];

const familyOf = ({ settings }: BeanClassDescription) =>
  FAMILIES.find(({ names }) => names.every((name, at) => settings[at]?.name === name));

function classSection(each: BeanClassDescription, summary = ''): string {
  const family = familyOf(each);
  const own = each.settings.slice(family?.names.length ?? 0);
  const shared = family ? `It has the properties of [${family.label}](#${family.label.replaceAll(' ', '-')}).` : '';
  const others = each.otherNames.length > 0 ? `It also stands for ${each.otherNames.map(code).join(', ')}.` : '';
  const text = [escaped(summary), others, shared].filter(Boolean).join(' ');
  return [`### ${simpleName(each.className)}`, text, own.length > 0 ? settingsTable(own) : ''].join('\n\n');
}

function fateText(fate: Fate): string {
  if ('dropped' in fate) return `No meaning here. ${fate.dropped}`;
  return 'now' in fate
    ? `Read as ${code(fate.now)}. ${fate.note ?? ''}`.trim()
    : `Set on the ${simpleName(fate.movedTo)}.`;
}

function olderSections(): string[] {
  const classes = Object.entries(OLDER_CLASSES).flatMap(([name, { until, now, note = '', properties = {} }]) => [
    [code(simpleName(name)), until, `${now ? `Read as ${code(simpleName(now))}.` : 'No meaning here.'} ${note}`.trim()],
    ...Object.entries(now?.endsWith('Scoper') ? properties : {}).map(([property, fate]) => [
      code(`${simpleName(name)}.${property}`),
      until,
      fateText(fate),
    ]),
  ]);
  const properties = OLDER_PROPERTIES.map(({ owners, name, until, fate }) => [
    owners.length > 2
      ? `${code(name)} of the record builders`
      : owners.map((owner) => code(`${simpleName(owner)}.${name}`)).join(', '),
    until,
    fateText(fate),
  ]);
  const policy = [
    code('CrawlMetadata.robotsHonoringPolicy'),
    '3.0.0',
    'Read as `robotsPolicyName`, which then names that policy.',
  ];
  const leftOut = Object.entries(LEFT_OUT_CLASSES).filter(([name]) => !builtInRegistry().find(name));
  return [
    '## Older releases',
    'These names load, each with a note.',
    table(['name', 'last in', 'here'], [...classes, ...properties, policy]),
    '## Not supported',
    'Each of these stops the job, unless a [plug-in](plugins.md) brings it.',
    table(
      ['class', 'why'],
      leftOut.map(([name, remedy]) => [code(simpleName(name)), remedy]),
    ),
  ];
}

export async function beanReference(): Promise<string> {
  const packageOf = ({ className }: BeanClassDescription) => className.replace(/\.[^.]*$/, '');
  const catalogue = await beanCatalogue();
  const summaryOf = summaries();
  const parts = [INTRODUCTION];
  for (const family of FAMILIES) {
    const { settings } = catalogue.find((each) => familyOf(each) === family)!;
    parts.push(`## ${family.title}`, settingsTable(settings.slice(0, family.names.length)));
  }
  for (const name of [...new Set(catalogue.map(packageOf))].sort()) {
    const members = catalogue.filter((each) => packageOf(each) === name);
    parts.push(`## ${name}`, ...members.map((each) => classSection(each, summaryOf.get(each.className))));
  }
  const text = [...parts, ...olderSections()].join('\n\n');
  return format(text, { ...(await resolveConfig(REFERENCE)), filepath: REFERENCE });
}

if (process.argv[1] === fileURLToPath(import.meta.url)) writeFileSync(REFERENCE, await beanReference());
