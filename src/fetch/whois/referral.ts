const REFERRAL_LINE = /^[ \t\v\f]*(?:whois|referralserver)[^:]*:/i;
const NAME_CHARACTER = /[a-z\d.:-]/i;

/** The server to which a WHOIS answer refers, with any port. Of several, the last counts. */
export function referralIn(answer: string): string | undefined {
  let server: string | undefined;
  for (const [line] of answer.matchAll(/[^\r\n]+/g)) {
    const start = REFERRAL_LINE.exec(line)?.[0].length;
    if (start !== undefined) server = serverAtEnd(line.slice(start)) ?? server;
  }
  return server?.toLowerCase();
}

/** Scanned by hand, because the pattern for it takes cubic time on a long line. */
function serverAtEnd(text: string): string | undefined {
  let end = text.length;
  while (text[end - 1] === '/') end--;
  let start = end;
  while (start > 0 && NAME_CHARACTER.test(text[start - 1]!)) start--;
  const tail = text.slice(start, end);
  const firstLabelEnd = tail.search(/[^.:]\../);
  if (firstLabelEnd < 0) return undefined;
  return tail.slice(Math.max(tail.lastIndexOf('.', firstLabelEnd), tail.lastIndexOf(':', firstLabelEnd)) + 1);
}
