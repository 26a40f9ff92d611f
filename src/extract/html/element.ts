import { BoundedCache } from '../../store/index.js';
import { detached } from '../../uri/index.js';
import type { Attribute } from './known-attributes.js';

/** An element's name as a page spells it, with the link contexts of its attributes, each made once. */
export class Element {
  private static readonly known = new BoundedCache<string, Element>(1000);

  readonly lowerName: string;
  private readonly contexts = new Map<Attribute, string>();

  private constructor(readonly name: string) {
    this.lowerName = name.toLowerCase();
  }

  static named(name: string): Element {
    let element = Element.known.get(name);
    if (element === undefined) {
      element = new Element(detached(name));
      Element.known.set(element.name, element);
    }
    return element;
  }

  /** Such as `a/@href`. */
  contextOf(attribute: Attribute): string {
    let context = this.contexts.get(attribute);
    if (context === undefined) this.contexts.set(attribute, (context = `${this.lowerName}/@${attribute.name}`));
    return context;
  }
}
