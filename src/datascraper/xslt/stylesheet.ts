import { ConfigError, didYouMean, ValueError, type Problem } from '../../container/index.js';
import type { TreeNode } from '../tree/tree-node.js';
import { bucketNameFault, fieldNameFault } from '../rules/names.js';
import { XPathExpression } from '../xpath/xpath-expression.js';
import { doubtsAbout } from './doubts.js';
import { instructionOf, prefixOf, XSLT } from './namespaces.js';
import { checkPlacement, isData } from './placement.js';
import { Program, VALUE_TEMPLATE } from './program.js';
import { rulesOf } from './templates.js';
import { Transformation } from './transformation.js';

/** Each with its attributes that have an effect. */
const INSTRUCTIONS = new Map(
  Object.entries({
    stylesheet: '',
    transform: '',
    output: '',
    template: 'match name priority mode',
    'apply-templates': 'select mode',
    'call-template': 'name',
    'with-param': 'name select',
    param: 'name select',
    variable: 'name select',
    'value-of': 'select',
    text: '',
    if: 'test',
    choose: '',
    when: 'test',
    otherwise: '',
    'for-each': 'select',
    element: 'name',
    attribute: 'name',
    copy: '',
    'copy-of': 'select',
    comment: '',
  }),
);
const REQUIRED: Record<string, string | undefined> = {
  ...Object.fromEntries(['value-of', 'copy-of', 'for-each'].map((name) => [name, 'select'])),
  ...Object.fromEntries(['if', 'when'].map((name) => [name, 'test'])),
  ...Object.fromEntries(
    'call-template with-param param variable element attribute'.split(' ').map((name) => [name, 'name']),
  ),
};

/** An XSLT 1.0 stylesheet whose top-level output elements are buckets. */
export class Stylesheet {
  /** As far as the root template shows them. */
  readonly bucketNames: string[] = [];
  readonly #outputs = new WeakMap<TreeNode, TreeNode>();
  readonly #program: Program;

  /** Throws a `ConfigError` with every fault that can be seen without a page. */
  constructor(
    private readonly root: TreeNode,
    readonly file: string,
    private readonly warnings: Problem[] = [],
  ) {
    if (!/^(stylesheet|transform)$/.test(instructionOf(root) ?? ''))
      throw new ConfigError([
        { file, line: root.line, message: `the root must be xsl:stylesheet, with xmlns:xsl="${XSLT}"` },
      ]);
    const problems: Problem[] = [];
    this.#check(root, false, problems);
    if (problems.length > 0) throw new ConfigError(problems);
    this.#program = new Program(root);
  }

  /** The output as a document, made once for each page. */
  transform(page: TreeNode): TreeNode {
    let output = this.#outputs.get(page);
    if (output === undefined) this.#outputs.set(page, (output = new Transformation(this.#program, page).run()));
    return output;
  }

  #check(element: TreeNode, isTopOfOutput: boolean, problems: Problem[]): void {
    const instruction = instructionOf(element);
    if (isData(element, this.root)) return;
    try {
      if (instruction === undefined) this.#checkLiteral(element, isTopOfOutput);
      else if (INSTRUCTIONS.has(instruction)) this.#checkInstruction(element, instruction);
      else
        throw new ValueError(
          `${element.nodeName} is not supported`,
          `These are: ${[...INSTRUCTIONS.keys()].join(', ')}.` +
            (prefixOf(element) === '' ? ' If it is meant as output, give it xmlns="".' : ''),
        );
      checkPlacement(element);
      for (const source of expressionsOf(element, instruction !== undefined)) this.#checkExpression(source, element);
      if (instruction === 'template') rulesOf(element);
      for (const message of doubtsAbout(element))
        this.warnings.push({ file: this.file, line: element.line, message, kind: 'warning' });
    } catch (error) {
      if (!(error instanceof ValueError)) throw error;
      problems.push({ file: this.file, line: element.line, message: error.message, remedy: error.remedy });
    }
    const isRootTemplate = element.getAttribute('match')?.trim() === '/' && !element.getAttribute('mode');
    const staysOnTop =
      isRootTemplate || (isTopOfOutput && /^(if|choose|when|otherwise|for-each)$/.test(instruction ?? ''));
    for (const child of element.elements()) this.#check(child, staysOnTop, problems);
  }

  #checkLiteral({ nodeName }: TreeNode, isBucket: boolean): void {
    const fault = isBucket ? bucketNameFault(nodeName) : fieldNameFault(nodeName);
    if (fault !== undefined) throw new ValueError(fault);
    if (isBucket && !this.bucketNames.includes(nodeName)) this.bucketNames.push(nodeName);
  }

  #checkInstruction(element: TreeNode, instruction: string): void {
    const required = REQUIRED[instruction];
    if (required !== undefined && !element.getAttribute(required))
      throw new ValueError(`${element.nodeName} lacks its ${required}`);
    const known = INSTRUCTIONS.get(instruction)!.split(' ');
    // Other processors pass over a stranger, such as one of XSLT 2.0. A misspelt one would change the result.
    for (const { name } of element.attributes.filter((each) => !known.includes(each.name))) {
      const remedy = didYouMean(
        name,
        known.filter((each) => each !== '' && element.getAttribute(each) === undefined),
      );
      if (remedy) throw new ValueError(`${element.nodeName} has no attribute ${name}`, remedy);
    }
    const name = element.getAttribute('name')!;
    if (instruction === 'template' && !name && !element.getAttribute('match'))
      throw new ValueError(`${element.nodeName} lacks its match or name`);
    const nameFault = /^(element|attribute)$/.test(instruction) && !/[{:]/.test(name) && fieldNameFault(name);
    if (nameFault) throw new ValueError(nameFault);
    if (instruction === 'call-template' && !this.#declares(this.root.elements(), /^template$/, name))
      throw new ValueError(`there is no template named ${name}`);
  }

  #checkExpression(source: string, place: TreeNode): void {
    for (const variable of new XPathExpression(source).variables) {
      if (!this.#declares(this.#visibleFrom(place), /^(variable|param)$/, variable))
        throw new ValueError(`there is no variable $${variable} at this place`);
    }
  }

  /** The top level, and what stands before the element or one around it. */
  #visibleFrom(place: TreeNode): TreeNode[] {
    const visible = this.root.elements();
    for (let node: TreeNode | null = place; node; node = node.parentNode)
      for (let earlier = node.previousSibling; earlier; earlier = earlier.previousSibling) visible.push(earlier);
    return visible;
  }

  #declares(elements: TreeNode[], instruction: RegExp, name: string): boolean {
    return elements.some((each) => instruction.test(instructionOf(each) ?? '') && each.getAttribute('name') === name);
  }
}

function expressionsOf({ attributes }: TreeNode, isInstruction: boolean): string[] {
  return attributes.flatMap(({ name, value }) =>
    isInstruction && /^(select|test|match)$/.test(name)
      ? [value]
      : [...value.matchAll(VALUE_TEMPLATE)].flatMap((match) => match[1] ?? []),
  );
}
