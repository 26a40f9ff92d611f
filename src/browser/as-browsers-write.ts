import type { Uri } from '../uri/index.js';

/** Browsers escape some characters that the crawler leaves alone. */
export const asBrowsersWrite = ({ href }: Uri): string => href.replaceAll("'", '%27').replaceAll('|', '%7C');
