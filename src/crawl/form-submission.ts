import type { CrawlUri } from './crawl-uri.js';

/** The name is null for a login's input that has none. */
export type FormField = [name: string | null, value: string];

/** What is posted to a URI in place of getting it. */
export interface FormSubmission {
  enctype: string | undefined;
  fields: FormField[];
}

export function setFormSubmission(uri: CrawlUri, submission: FormSubmission): void {
  uri.keep('submission', JSON.stringify(submission));
}

/** Heritrix quirk: only the first attempt posts. After a deferral or a failure, the URI is got like any other. */
export function formSubmissionOf({ data, attempts }: CrawlUri): FormSubmission | undefined {
  const stored = data?.submission;
  return typeof stored === 'string' && attempts === 0 ? (JSON.parse(stored) as FormSubmission) : undefined;
}
