import { existsSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { Problem } from '../../container/index.js';
import { bucketXml } from '../results/result-xml.js';
import type { Page } from '../tree/page.js';
import type { TreeNode } from '../tree/tree-node.js';
import { linkOf } from './link-of.js';
import { bucketNameFault } from './names.js';
import { RuleFile, textIn } from './rule-file.js';
import type { Selector } from './selector.js';
import { Stylesheet } from '../xslt/stylesheet.js';
import type { RuleStep, ThemeRules } from './theme-rules.js';

/** Where a path is evaluated: a page or frame, or what a stylesheet made of one. */
interface Source {
  frames: readonly Selector[];
  stylesheet?: Stylesheet;
}

/** Turns the vendor's files for one layout of a page into steps. */
export class SchemaReader {
  readonly steps: RuleStep[] = [];
  readonly targets: ThemeRules['targets'][number][] = [];
  readonly #transforms: (Source & { output: string | undefined })[] = [];

  constructor(
    private readonly folder: string,
    private readonly theme: string,
    /** Gets every file that is read. */
    private readonly used: Set<string>,
    private readonly warnings: Problem[],
  ) {}

  readDsd(path: string): void {
    const file = this.#open(path, 'geometa-data-schema');
    file.allow(file.root, 'theme', 'middle', 'gem', 'sce', 'exist');
    const named = (name: string) => file.root.elements(name).filter((element) => element.ownText.trim() !== '');
    for (const gem of named('gem')) this.readGem(this.#namedBy(file, gem));
    for (const sce of named('sce')) this.readSce(this.#namedBy(file, sce));
    for (const exist of file.root.elements('exist')) {
      file.allow(exist, 'path');
      file.noBareText(exist, 'path');
      for (const element of exist.elements()) {
        const test = file.selector(element, 'anything');
        const source = this.#sourceOf(file, element, file.attribute(element, 'from'));
        const run = (page: Page) => (test.holds(treeOf(source, page)) ? {} : { misfit: test.source });
        this.steps.push({ frames: source.frames, isTest: true, run });
      }
    }
  }

  readGem(path: string): void {
    const file = this.#open(path, 'geometa-extraction-mapping');
    // A bean only describes what its stylesheet writes.
    file.allow(file.root, 'theme', 'middle', 'transform', 'bean');
    if (file.root.elements('bean').length > 0) file.child(file.root, 'transform');
    for (const transform of file.root.elements('transform')) {
      file.allow(transform, 'template', 'output');
      file.child(transform, 'template');
      for (const template of transform.elements('template'))
        this.readStylesheet(this.#namedBy(file, template), file.frames(template), textIn(transform, 'output'));
    }
  }

  readStylesheet(path: string, frames: readonly Selector[], output?: string): void {
    // Several layouts or frames may share one stylesheet.
    const warnings = this.used.has(path) ? [] : this.warnings;
    const stylesheet = new Stylesheet(this.#open(path).root, path, warnings);
    this.#transforms.push({ frames, stylesheet, output });
    this.steps.push({
      frames,
      bucketNames: stylesheet.bucketNames,
      run: ({ root, base }) => ({
        buckets: stylesheet
          .transform(root)
          .elements()
          .map(({ nodeName: name, childNodes, attributes }) => {
            const fault = bucketNameFault(name);
            if (fault !== undefined) throw new Error(`${basename(path)}: ${fault}`);
            return { name, uri: base.href, xml: bucketXml(name, childNodes, attributes) };
          }),
      }),
    });
  }

  readSce(path: string): void {
    const file = this.#open(path, 'spider-clue-extraction');
    file.allow(file.root, 'theme', 'middle', 'scope');
    for (const scope of file.root.elements('scope')) this.#readScope(file, scope);
  }

  #readScope(file: RuleFile, scope: TreeNode): void {
    file.allow(scope, 'from', 'path-type', 'path', 'relative', 'clue-type', 'target-theme');
    file.once(scope, 'from', 'path-type', 'path', 'relative', 'clue-type');
    const isRelative = file.choice(scope, 'path-type', 'a', 'href', 'relative') === 'relative';
    const inThread = file.choice(scope, 'clue-type', 'newthread', 'inthread') === 'inthread';
    const path = file.child(scope, 'path');
    const links = file.selector(path, 'nodes');
    const parents = isRelative ? file.selector(file.child(scope, 'relative'), 'nodes') : undefined;
    const source = this.#sourceOf(file, path, textIn(scope, 'from') ?? file.attribute(path, 'from'));
    const named = scope.elements('target-theme');
    for (const target of named) {
      file.allow(target, 'name', 'url-prefix', 'prefix-position');
      file.once(target, 'name', 'url-prefix');
      file.noBareText(target, 'name');
    }
    const targets = (named.length > 0 ? named : [scope]).map((target) => {
      const theme = textIn(target, 'name') ?? this.theme;
      this.targets.push({ theme, file: file.path, line: target.line });
      return { theme, prefix: textIn(target, 'url-prefix') ?? '' };
    });

    const run = (page: Page) => {
      const tree = treeOf(source, page);
      const nodes = parents
        ? parents.nodes(tree).flatMap((parent) => links.nodes(parent).filter((node) => liesIn(parent, node)))
        : links.nodes(tree);
      const clues = nodes.flatMap((node) => {
        const link = linkOf(node, source.stylesheet === undefined);
        const uri = link === undefined ? undefined : page.resolve(link);
        if (uri === undefined) return [];
        const forms = [link!, uri.href, `${uri.authority}${uri.pathQuery}`, uri.pathQuery];
        return targets
          .filter(({ prefix }) => forms.some((form) => form.startsWith(prefix)))
          .map(({ theme }) => ({ url: uri.href, theme, inThread }));
      });
      return { clues };
    };
    this.steps.push({ frames: source.frames, run });
  }

  #sourceOf(file: RuleFile, path: TreeNode, from = 'HTML'): Source {
    if (from.toUpperCase() === 'HTML') return { frames: file.frames(path) };
    const [only, second] = this.#transforms;
    const named = this.#transforms.find(({ output }) => output === from);
    const source = named ?? (from.startsWith('transDOM') && second === undefined ? only : undefined);
    return source ?? file.fail(path, `"${from}" is neither HTML nor the <output> of a transform`);
  }

  #namedBy(file: RuleFile, element: TreeNode): string {
    const name = element.ownText.trim();
    const path = join(this.folder, basename(name));
    return name !== '' && existsSync(path) ? path : file.fail(element, `there is no file "${name}" beside this one`);
  }

  #open(path: string, rootName?: string): RuleFile {
    this.used.add(path);
    return new RuleFile(path, rootName, this.warnings);
  }
}

const treeOf = ({ stylesheet }: Source, { root }: Page): TreeNode => stylesheet?.transform(root) ?? root;

function liesIn(outer: TreeNode | null, node: TreeNode | null): boolean {
  while (node !== null && node !== outer) node = node.parentNode ?? node.ownerElement;
  return node === outer;
}
