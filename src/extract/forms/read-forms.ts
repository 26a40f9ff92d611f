import type { Markup } from '../html/markup.js';
import { HtmlForm } from './html-form.js';

/** Forms that are never closed share their inputs, so a page can cost the square of its length. */
const MAX_CHARACTERS_READ = 64 * 1024 * 1024;
const MAX_TAGS_READ = 50_000;

// Heritrix quirk: the next form ends this one only if it has no attributes.
const INPUT_OR_END = /<(input)[\t-\r ]|<\/?form>/gi;
const CHECKED = /[\t-\r ]checked/i;
// Heritrix quirk: the last of a repeated attribute counts, and a value ends at white space, even in quotes.
const [METHOD, ACTION, ENCTYPE, TYPE, NAME, VALUE] = ['method', 'action', 'enctype', 'type', 'name', 'value'].map(
  (name) => new RegExp(`^[^>]*[\\t-\\r ]${name}[\\t-\\r ]*=[\\t-\\r ]*([^>\\t-\\r ]{1,50000})`, 'i'),
) as [RegExp, RegExp, RegExp, RegExp, RegExp, RegExp];

/** The forms that begin at the offsets. `isCut` says that the page was too costly to read to its end. */
export function readForms(markup: Markup, offsets: readonly number[]): { forms: HtmlForm[]; isCut: boolean } {
  const { text } = markup;
  const forms: HtmlForm[] = [];
  let [characters, tags] = [0, 0];
  for (const offset of offsets) {
    const opening = markup.decode(offset, text.indexOf('>', offset));
    const form = new HtmlForm(valueOf(METHOD, opening), valueOf(ACTION, opening), valueOf(ENCTYPE, opening));
    for (let at = offset; ;) {
      INPUT_OR_END.lastIndex = at;
      const next = INPUT_OR_END.exec(text);
      const end = next === null ? -1 : text.indexOf('>', next.index);
      characters += (end < 0 ? text.length : end) - at;
      if (characters > MAX_CHARACTERS_READ || ++tags > MAX_TAGS_READ) return { forms, isCut: true };
      if (next?.[1] === undefined || end < 0) break;
      const tag = markup.decode(next.index, (at = end));
      const isChecked = CHECKED.test(tag);
      form.add({ type: valueOf(TYPE, tag), name: valueOf(NAME, tag), value: valueOf(VALUE, tag), isChecked });
    }
    forms.push(form);
  }
  return { forms, isCut: false };
}

/** Character references stay as they are. */
function valueOf(attribute: RegExp, tag: string): string | undefined {
  const value = attribute.exec(tag)?.[1]?.replace(/'\/$/, '').replace(/"\/$/, '');
  return value && (/[^'"](?:[^]*[^'"])?/.exec(value)?.[0] ?? '');
}
