// What an HTML extractor leaves on a visit for later processors.
import { VisitKey, type Visit } from '../../crawl/index.js';
import type { Markup } from './markup.js';

/** Where each `<form` with attributes stands in the markup's text. */
export const FORM_OFFSETS = new VisitKey<{ markup: Markup; offsets: number[] }>('form-offsets');

export function noteForm(visit: Visit, markup: Markup, offset: number): void {
  const noted = visit.get(FORM_OFFSETS);
  if (noted?.markup === markup) noted.offsets.push(offset);
  else visit.set(FORM_OFFSETS, { markup, offsets: [offset] });
}
