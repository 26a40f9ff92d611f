export const NodeType = { Element: 1, Attribute: 2, Text: 3, Comment: 8, Document: 9 } as const;

const NO_ATTRIBUTES: TreeNode[] = [];
let nodesMade = 0;

/** A node without namespaces. Trees are built in document order, so `order` tells which of two nodes comes first. */
export class TreeNode {
  readonly order = nodesMade++;
  readonly childNodes: TreeNode[] = [];
  attributes = NO_ATTRIBUTES;
  parentNode: TreeNode | null = null;
  ownerElement: TreeNode | null = null;
  ownerDocument: TreeNode | null = null;
  previousSibling: TreeNode | null = null;
  nextSibling: TreeNode | null = null;
  /** In an XML file, where the element starts. */
  line = 0;

  private constructor(
    readonly nodeType: number,
    readonly nodeName: string,
    public nodeValue = '',
  ) {}

  static document(): TreeNode {
    return new TreeNode(NodeType.Document, '#document');
  }

  get firstChild(): TreeNode | null {
    return this.childNodes[0] ?? null;
  }

  get lastChild(): TreeNode | null {
    return this.childNodes.at(-1) ?? null;
  }

  get name(): string {
    return this.nodeName;
  }

  get value(): string {
    return this.nodeValue;
  }

  get root(): TreeNode {
    return this.ownerDocument ?? this;
  }

  get isElement(): boolean {
    return this.nodeType === NodeType.Element;
  }

  /** XPath's string value. */
  get text(): string {
    if (!this.isElement && this.nodeType !== NodeType.Document) return this.nodeValue;
    let text = '';
    for (const child of this.childNodes) if (child.nodeType !== NodeType.Comment) text += child.text;
    return text;
  }

  /** The text directly inside. */
  get ownText(): string {
    return this.childNodes.map((child) => (child.nodeType === NodeType.Text ? child.nodeValue : '')).join('');
  }

  /** The child elements, or those of one name. */
  elements(name?: string): TreeNode[] {
    return this.childNodes.filter((child) => child.isElement && (name === undefined || child.nodeName === name));
  }

  /** The first element below this node that passes the test. */
  find(test: (element: TreeNode) => boolean): TreeNode | undefined {
    for (const child of this.childNodes) {
      const found = child.isElement && test(child) ? child : child.find(test);
      if (found) return found;
    }
    return undefined;
  }

  getAttributeNode(name: string): TreeNode | undefined {
    return this.attributes.find((attribute) => attribute.nodeName === name);
  }

  getAttribute(name: string): string | undefined {
    return this.getAttributeNode(name)?.nodeValue;
  }

  setAttribute(name: string, value: string): void {
    const present = this.getAttributeNode(name);
    if (present) present.nodeValue = value;
    else this.#addAttribute(name, value);
  }

  addElement(name: string, attributes: readonly (readonly [name: string, value: string])[] = []): TreeNode {
    const element = this.#add(new TreeNode(NodeType.Element, name));
    for (const [key, value] of attributes) element.#addAttribute(key, value);
    return element;
  }

  addText(text: string): void {
    const last = this.lastChild;
    if (last?.nodeType === NodeType.Text) last.nodeValue += text;
    else if (text !== '') this.#add(new TreeNode(NodeType.Text, '#text', text));
  }

  addComment(text: string): void {
    this.#add(new TreeNode(NodeType.Comment, '#comment', text));
  }

  /** Lets go of the last child and the text before it. */
  dropLastChild(): void {
    this.childNodes.pop();
    if (this.lastChild?.nodeType === NodeType.Text) this.childNodes.pop();
    if (this.lastChild) this.lastChild.nextSibling = null;
  }

  #addAttribute(name: string, value: string): void {
    const attribute = new TreeNode(NodeType.Attribute, name, value);
    attribute.ownerElement = this;
    attribute.ownerDocument = this.ownerDocument;
    if (this.attributes === NO_ATTRIBUTES) this.attributes = [];
    this.attributes.push(attribute);
  }

  #add(child: TreeNode): TreeNode {
    child.parentNode = this;
    child.ownerDocument = this.root;
    child.previousSibling = this.lastChild;
    if (child.previousSibling) child.previousSibling.nextSibling = child;
    this.childNodes.push(child);
    return child;
  }
}
