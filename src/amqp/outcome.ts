/** What has failed is to be tried again. What is refused would fail again in the same form. */
export type Outcome = { status: 'done' | 'failed' } | { status: 'refused'; reason: string };
