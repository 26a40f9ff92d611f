import { bean, boolean, perUri } from '../container/index.js';
import type { CrawlUri } from '../crawl/index.js';
import { CONTENT_CUT } from './content-extractor.js';
import { Extractor } from './extractor.js';
import { HTML_FORMS, type HtmlForm } from './forms/html-form.js';
import { readForms } from './forms/read-forms.js';
import { FORM_OFFSETS } from './html/page-facts.js';
import { noteMissingValue } from './java-error.js';

/** Reads the forms that `ExtractorHTML` came across, for `FormLoginProcessor`, and notes them in the crawl log. */
@bean('org.archive.modules.forms.ExtractorHTMLForms')
export class HtmlFormsExtractor extends Extractor {
  readonly extractAllForms = perUri(boolean, false, 'Notes every form, not only those that look like logins.');

  protected override appliesTo({ visit }: CrawlUri): boolean {
    return visit.get(FORM_OFFSETS) !== undefined;
  }

  protected extract(uri: CrawlUri): void {
    const { visit } = uri;
    const { markup, offsets } = visit.get(FORM_OFFSETS)!;
    const { forms, isCut } = readForms(markup, offsets);
    if (isCut) visit.annotate(CONTENT_CUT);
    const kept: HtmlForm[] = visit.get(HTML_FORMS) ?? [];
    visit.set(HTML_FORMS, kept);
    for (const form of forms) {
      if (!form.isLogin && !this.extractAllForms.for(uri)) continue;
      kept.push(form);
      // Heritrix quirk: a form that names no method hides those after it.
      if (form.method === undefined) return noteMissingValue(visit, 'a form has no method');
      visit.annotate(form.annotation);
    }
  }
}
