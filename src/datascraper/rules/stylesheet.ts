import type { XDocument, XNode } from 'xslt-processor';
import { ConfigError, ValueError, type Problem } from '../../container/index.js';
import { xsltProcessor } from '../libraries.js';
import { NodeType, TreeNode } from '../tree/tree-node.js';
import { bucketNameFault, fieldNameFault } from './names.js';
import { StylesheetXPath, XSLT_FUNCTIONS } from './stylesheet-xpath.js';
import { XPathExpression } from './xpath-expression.js';

const XSLT = 'http://www.w3.org/1999/XSL/Transform';
const INSTRUCTIONS = new Set(
  `stylesheet transform output template apply-templates call-template with-param param variable value-of text if choose
  when otherwise for-each sort element attribute copy copy-of comment`.split(/\s+/),
);

/** An XSLT 1.0 stylesheet whose top-level output elements are buckets. */
export class Stylesheet {
  /** As far as the root template shows them. */
  readonly bucketNames: string[] = [];
  readonly #prefix: string;
  readonly #expressions = new Map<string, XPathExpression>();
  readonly #outputs = new WeakMap<TreeNode, Promise<TreeNode>>();
  #document: XDocument | undefined;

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
    let output = this.#outputs.get(page);
    if (output === undefined) this.#outputs.set(page, (output = this.#run(page)));
    return output;
  }

  async #run(page: TreeNode): Promise<TreeNode> {
    const { Xslt, XDocument } = xsltProcessor();
    if (this.#document === undefined) copyInto((this.#document = new XDocument()), this.root, this.#prefix);
    const input = new XDocument();
    const twins = new Map<TreeNode, XNode>([[page, input]]);
    for (const node of page.childNodes) copyInto(input, node, undefined, twins);
    const xslt = new Xslt();
    xslt.warningsCallback = () => {};
    new StylesheetXPath(this.#expressions, twins).installIn(xslt);
    const output = TreeNode.document();
    for (const node of (await xslt.xsltProcessToDocument(input, this.#document)).childNodes) copyBack(output, node);
    return output;
  }

  #instructionOf({ nodeName }: TreeNode): string | undefined {
    return nodeName.startsWith(this.#prefix) ? nodeName.slice(this.#prefix.length) : undefined;
  }

  #check(element: TreeNode, isTopOfOutput: boolean, problems: Problem[]): void {
    const instruction = this.#instructionOf(element);
    try {
      if (instruction === undefined) this.#checkLiteral(element, isTopOfOutput);
      else if (INSTRUCTIONS.has(instruction)) this.#checkExpressions(element);
      else throw new ValueError(`${element.nodeName} is not supported`, `These are: ${[...INSTRUCTIONS].join(', ')}.`);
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

  #checkExpressions(element: TreeNode): void {
    for (const { name, value } of element.attributes) {
      if (name !== 'select' && name !== 'test' && name !== 'match') continue;
      const { otherFunctions, variables } = new XPathExpression(value);
      const unknown = [...otherFunctions].find((each) => !XSLT_FUNCTIONS.has(each));
      if (unknown) throw new ValueError(`in ${JSON.stringify(value)}, the function ${unknown}() is not supported`);
      for (const variable of variables) {
        const declares = (other: TreeNode) =>
          /^(variable|param)$/.test(this.#instructionOf(other) ?? '') && other.getAttribute('name') === variable;
        if (!this.root.find(declares)) throw new ValueError(`there is no variable $${variable}`);
      }
    }
  }
}

/** In the library's tree, attributes are children. `xsltPrefix` is given for a stylesheet. */
function copyInto(parent: XNode, node: TreeNode, xsltPrefix?: string, twins?: Map<TreeNode, XNode>): void {
  const namespace = xsltPrefix !== undefined && node.nodeName.startsWith(xsltPrefix) ? XSLT : undefined;
  const owner = parent.nodeType === NodeType.Document ? parent : (parent.ownerDocument as XNode);
  const twin = xsltProcessor().XNode.create(
    node.nodeType,
    node.nodeName,
    node.isElement ? null : node.nodeValue,
    owner,
    namespace,
  );
  twin.siblingPosition = parent.childNodes.length;
  parent.appendChild(twin);
  twins?.set(node, twin);
  for (const inner of [...node.attributes, ...node.childNodes]) copyInto(twin, inner, xsltPrefix, twins);
}

/** Names can come from the page, by `copy-of`. One that XML forbids is left out, though its content stays. */
function copyBack(parent: TreeNode, node: XNode): void {
  const isAllowed = ({ nodeName }: XNode) => fieldNameFault(nodeName) === undefined && nodeName !== 'xmlns';
  if (node.nodeType === NodeType.Text) return parent.addText(String(node.nodeValue ?? ''));
  if (node.nodeType === NodeType.Attribute || node.nodeType === NodeType.Comment) return;
  const attributes = node.childNodes
    .filter((child) => child.nodeType === NodeType.Attribute && isAllowed(child))
    .map((child) => [child.nodeName, String(child.nodeValue)] as const);
  const element = isAllowed(node) ? parent.addElement(node.nodeName, attributes) : parent;
  for (const child of node.childNodes) copyBack(element, child);
}
