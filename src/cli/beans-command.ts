import type { Command } from 'commander';
import { didYouMean, type BeanClassDescription } from '../container/index.js';
import { beanCatalogue, fateOfClass } from '../engine/index.js';
import { simpleName } from '../java/index.js';
import { UsageError } from './exit-code.js';
import { printLine } from './print.js';
import { defaultText, exactJson, meaningText, typeText } from './setting-texts.js';

type Entry = readonly [className: string, description: BeanClassDescription];

export function addBeansCommand(program: Command): void {
  program
    .command('beans')
    .description('list the bean classes, or show the properties of some')
    .argument('[name]', 'a class name, or a part of one')
    .option('--json', 'print each class with the defaults of its properties')
    .action(showBeans);
}

async function showBeans(name: string | undefined, { json }: { json?: boolean }): Promise<void> {
  const all = (await beanCatalogue())
    .flatMap((each) => [each.className, ...each.otherNames].map((className): Entry => [className, each]))
    .sort(([a], [b]) => (a < b ? -1 : 1));
  const chosen = name === undefined ? all : choose(all, name);
  if (json)
    printLine(exactJson(Object.fromEntries(chosen.map(([className, each]) => [className, defaultsOf(each)])), 2));
  else if (name === undefined) printLine(all.map(([className]) => className).join('\n'));
  else printLine(chosen.map(describe).join('\n\n'));
}

function choose(all: readonly Entry[], name: string): Entry[] {
  const wanted = name.toLowerCase();
  const exact = all.filter(([className]) =>
    [className, simpleName(className)].some((each) => each.toLowerCase() === wanted),
  );
  if (exact.length > 0) return exact;
  const fate = fateOfClass(name);
  const partial = all.filter(([className]) => className.toLowerCase().includes(wanted));
  if (fate === undefined && partial.length > 0) return partial;
  const hint = didYouMean(
    simpleName(name),
    all.map(([className]) => simpleName(className)),
  );
  throw new UsageError(fate ?? `There is no bean class "${name}". ${hint ?? '"inheritrix beans" lists them all.'}`);
}

function defaultsOf({ settings }: BeanClassDescription): Record<string, unknown> {
  return Object.fromEntries(
    settings.flatMap((each) => [each.name, ...each.aliases].map((name) => [name, each.default])),
  );
}

function describe([className, { settings }]: Entry): string {
  const lines = settings.map((setting) => {
    const initial = defaultText(setting);
    return `  ${setting.name} (${typeText(setting)})${initial && ` = ${initial}`}\n      ${meaningText(setting)}`;
  });
  return [className, ...(lines.length > 0 ? lines : ['  It has no properties.'])].join('\n');
}
