import { ConfigError, ValueError, type Problem } from '../../container/index.js';
import type { TreeNode } from '../tree/tree-node.js';
import { bucketNameFault, fieldNameFault } from './names.js';
import { XSLT_FUNCTIONS } from './stylesheet-xpath.js';
import { Transformer, VALUE_TEMPLATE, XSLT } from './transformer.js';
import { XPathExpression } from './xpath-expression.js';

const INSTRUCTIONS = new Set(
  `stylesheet transform output template apply-templates call-template with-param param variable value-of text if choose
  when otherwise for-each element attribute copy copy-of comment`.split(/\s+/),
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
  readonly #prefix: string;
  readonly #outputs = new WeakMap<TreeNode, Promise<TreeNode>>();
  #transformer: Transformer | undefined;

  /** Throws a `ConfigError` with every fault that can be seen without a page. */
  constructor(
    private readonly root: TreeNode,
    readonly file: string,
  ) {
    const binding = root.attributes.find(({ name, value }) => name.startsWith('xmlns:') && value === XSLT);
    this.#prefix = `${binding?.name.slice('xmlns:'.length)}:`;
    if (!/^(stylesheet|transform)$/.test(this.#instructionOf(root) ?? ''))
      throw new ConfigError([
        { file, line: root.line, message: `the root must be xsl:stylesheet, with xmlns:xsl="${XSLT}"` },
      ]);
    const problems: Problem[] = [];
    this.#check(root, false, problems);
    if (problems.length > 0) throw new ConfigError(problems);
  }

  /** The output as a document, made once for each page. */
  transform(page: TreeNode): Promise<TreeNode> {
    this.#transformer ??= new Transformer(this.root, this.#prefix);
    let output = this.#outputs.get(page);
    if (output === undefined) this.#outputs.set(page, (output = this.#transformer.transform(page)));
    return output;
  }

  #instructionOf({ nodeName }: TreeNode): string | undefined {
    return nodeName.startsWith(this.#prefix) ? nodeName.slice(this.#prefix.length) : undefined;
  }

  #check(element: TreeNode, isTopOfOutput: boolean, problems: Problem[]): void {
    const instruction = this.#instructionOf(element);
    try {
      if (instruction === undefined) this.#checkLiteral(element, isTopOfOutput);
      else if (INSTRUCTIONS.has(instruction)) this.#checkInstruction(element, instruction);
      else throw new ValueError(`${element.nodeName} is not supported`, `These are: ${[...INSTRUCTIONS].join(', ')}.`);
      for (const source of expressionsOf(element, instruction !== undefined)) this.#checkExpression(source);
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
    const name = element.getAttribute('name')!;
    if (instruction === 'call-template' && !this.#declares(/^template$/, name))
      throw new ValueError(`there is no template named ${name}`);
  }

  #checkExpression(source: string): void {
    const { otherFunctions, variables } = new XPathExpression(source);
    const unknown = [...otherFunctions].find((each) => !XSLT_FUNCTIONS.has(each));
    if (unknown) throw new ValueError(`in ${JSON.stringify(source)}, the function ${unknown}() is not supported`);
    for (const variable of variables) {
      if (!this.#declares(/^(variable|param)$/, variable)) throw new ValueError(`there is no variable $${variable}`);
    }
  }

  #declares(instruction: RegExp, name: string): boolean {
    const isIt = (element: TreeNode) =>
      instruction.test(this.#instructionOf(element) ?? '') && element.getAttribute('name') === name;
    return this.root.find(isIt) !== undefined;
  }
}

function expressionsOf({ attributes }: TreeNode, isInstruction: boolean): string[] {
  return attributes.flatMap(({ name, value }) =>
    isInstruction && /^(select|test|match)$/.test(name)
      ? [value]
      : [...value.matchAll(VALUE_TEMPLATE)].flatMap((match) => match[1] ?? []),
  );
}
