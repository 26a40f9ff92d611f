import { MAX_URI_LENGTH } from '../../uri/index.js';
import { decodeReferences } from './decode-references.js';
import type { PageElement } from './find-elements.js';

/** Far beyond what a URI may hold, even once its line breaks are gone. */
const MAX_QUERY_LENGTH = 16 * MAX_URI_LENGTH;

interface Control {
  readonly name: string;
  readonly values: string[];
  /** The fields that it belongs to. It is sent once for each. */
  readonly fields: string[];
}

/** `&name=value` for each control of the form at `index`, as filled in by the page, with all its buttons. */
export function formQuery(elements: readonly PageElement[], index: number): string {
  const fields = new Map<string, Control[]>();
  for (const at of indexesWithin(elements, index)) {
    const control = controlAt(elements, at);
    for (const field of control?.fields.map((name) => name.toLowerCase()) ?? []) {
      if (!fields.get(field)?.push(control!)) fields.set(field, [control!]);
    }
  }
  let query = '';
  for (const { name, values } of [...fields.values()].flat()) {
    for (const value of values.length > 0 ? values : ['']) {
      if (query.length < MAX_QUERY_LENGTH) query += `&${name}=${value}`;
    }
  }
  return query;
}

function* indexesWithin(elements: readonly PageElement[], index: number): Generator<number> {
  const { end } = elements[index]!;
  for (let at = index + 1; at < elements.length && elements[at]!.start < end; at++) {
    if (elements[at]!.end <= end) yield at;
  }
}

function controlAt(elements: readonly PageElement[], index: number): Control | undefined {
  const element = elements[index]!;
  const name = element.get('name');
  if (!name) return undefined;
  const type = element.tag.attributes.get('type')?.toLowerCase();
  const value = element.get('value');
  const sending = (...values: (string | undefined)[]): Control => ({
    name,
    values: values.map((each) => each ?? ''),
    fields: [name],
  });
  const asButton = value === undefined ? [] : [name];
  switch (element.name) {
    case 'textarea':
      return sending(decodeReferences(element.content, false));
    case 'select': {
      const options = [...indexesWithin(elements, index)].map((at) => elements[at]!).filter(isOption);
      return options.length > 0 ? sending(...options.filter((each) => each.has('selected')).map(valueOf)) : undefined;
    }
    case 'button':
      return type === 'submit' ? { ...sending(), fields: asButton } : undefined;
    case 'input':
      if (type === 'button' || type === 'reset') return undefined;
      if (type === 'submit') return { ...sending(value), fields: asButton };
      if (type === 'image') return { ...sending(), fields: [...asButton, `${name}.x`, `${name}.y`] };
      if (type === 'checkbox' || type === 'radio') return element.has('checked') ? sending(value ?? 'on') : sending();
      return sending(value);
  }
  return undefined;
}

const isOption = ({ name }: PageElement): boolean => name === 'option';

function valueOf(option: PageElement): string {
  const label = (): string =>
    option.content
      .split(/[\t\n\f\r \u200b]+/)
      .filter(Boolean)
      .join(' ');
  return option.get('value') ?? decodeReferences(label(), false);
}
