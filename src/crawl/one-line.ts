/** For a message that may hold crawled text: each run of control characters becomes a space. */
export const asOneLine = (text: string): string => text.replace(/[\0-\x1f\x7f]+/g, ' ');
