import { didYouMean } from '../did-you-mean.js';
import { markerRemedy } from '../marker-remedy.js';
import type { ConfigModel } from '../model.js';
import type { XmlElement, XmlName } from '../xml/parse-xml.js';
import { countBreaks, fileLineOf } from '../xml/text-lines.js';

const SPRING = 'http://www.springframework.org/schema/';
const BEANS = `${SPRING}beans`;

/** `bean` for Spring's own namespace or none, `util:list` for its others whatever the prefix, and `{uri}name` otherwise. */
export function springName({ namespace, local }: XmlName): string {
  if (namespace === '' || namespace === BEANS) return local;
  return namespace.startsWith(SPRING) ? `${namespace.slice(SPRING.length)}:${local}` : `{${namespace}}${local}`;
}

/** Reports whatever an element holds that its reader does not expect, so that nothing is passed over. */
export class ElementChecker {
  /** The top-level bean that is being read. */
  bean: string | undefined;

  constructor(private readonly model: ConfigModel) {}

  fault({ origin }: XmlElement, message: string, remedy?: string): void {
    this.model.problems.push({ ...origin, bean: this.bean, message, remedy });
  }

  warn({ origin }: XmlElement, message: string): void {
    this.model.notes.push({ ...origin, bean: this.bean, message, kind: 'warning' });
  }

  /** An element's attributes by name. An entry of `known` such as `p:` admits a whole namespace. */
  attributes(element: XmlElement, known: readonly string[]): Record<string, string | undefined> {
    const values = Object.create(null) as Record<string, string>;
    for (const attribute of element.attributes) {
      if (/^http:\/\/www\.w3\.org\/(2001\/XMLSchema-instance|XML\/1998\/namespace)$/.test(attribute.namespace))
        continue;
      const name = springName(attribute);
      if (known.includes(name) || known.includes(name.replace(/:.*/, ':'))) values[name] = attribute.value;
      else this.fault(element, `<${element.name}> has no attribute "${attribute.name}"`, didYouMean(name, known));
    }
    return values;
  }

  /** The value of an attribute that must be there, without stray spaces. */
  required(element: XmlElement, name: string, value: string | undefined): string {
    if (!value?.trim()) this.fault(element, `<${element.name}> needs the attribute "${name}"`);
    return value?.trim() ?? '';
  }

  /** One of `choices`; undefined if the attribute is absent or says `default`. */
  choice<T extends string>(
    element: XmlElement,
    name: string,
    value: string | undefined,
    choices: readonly T[],
  ): T | undefined {
    if (value === undefined || value.trim() === 'default') return undefined;
    const chosen = choices.find((choice) => choice === value.trim());
    if (!chosen) this.fault(element, `${name}="${value}" is not supported`, `Use one of ${choices.join(', ')}.`);
    return chosen;
  }

  flag(element: XmlElement, name: string, value: string | undefined): boolean | undefined {
    const chosen = this.choice(element, name, value, ['true', 'false']);
    return chosen && chosen === 'true';
  }

  /** The child elements, which must be among `known`. Descriptions are left out. */
  children(element: XmlElement, known: readonly string[], textAllowed = false): XmlElement[] {
    const stray = textAllowed ? -1 : element.text.search(/\S/);
    if (stray >= 0) {
      const line = fileLineOf(element, countBreaks(element.text, stray));
      const text = /.{1,90}/.exec(element.text.slice(stray))![0].trim();
      const message = `the text "${text}" cannot stand directly in <${element.name}>`;
      this.fault(
        { ...element, origin: { ...element.origin, line } },
        message,
        markerRemedy(text) ?? 'Put it in a <value> or a comment, or remove it.',
      );
    }
    return element.children.filter((child) => {
      const name = springName(child);
      if (known.includes(name)) return true;
      if (name === 'description' && !textAllowed) return false;
      const remedy = textAllowed ? 'In a value, write &lt; for <.' : didYouMean(name, known);
      this.fault(child, `<${child.name}> is not supported in <${element.name}>`, remedy);
      return false;
    });
  }
}
