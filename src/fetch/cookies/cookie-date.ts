const DELIMITERS = /[\t\x20-\x2f\x3b-\x40\x5b-\x60\x7b-\x7e]+/;
const MONTHS = ['jan', 'feb', 'mar', 'apr', 'may', 'jun', 'jul', 'aug', 'sep', 'oct', 'nov', 'dec'];

/** A word fills the first of these that it fits and that is still open. */
const FIELDS = [
  /^(\d\d?):(\d\d?):(\d\d?)(?!\d)/,
  /^\d\d?(?!\d)/,
  new RegExp(`^(?:${MONTHS.join('|')})`, 'i'),
  /^\d{2,4}(?!\d)/,
];

/** The date of an Expires attribute by RFC 6265, section 5.1.1, in milliseconds since 1970. */
export function cookieDate(text: string): number | undefined {
  const found: (RegExpExecArray | null)[] = FIELDS.map(() => null);
  for (const word of text.split(DELIMITERS)) {
    FIELDS.some((field, index) => found[index] === null && (found[index] = field.exec(word)) !== null);
  }
  const [time, dayText, monthText, yearText] = found;
  if (!time || !dayText || !monthText || !yearText) return undefined;
  const [hour, minute, second] = time.slice(1).map(Number) as [number, number, number];
  const day = Number(dayText[0]);
  const written = Number(yearText[0]);
  const year = written + (written < 70 ? 2000 : written < 100 ? 1900 : 0);
  if (day < 1 || day > 31 || year < 1601 || hour > 23 || minute > 59 || second > 59) return undefined;
  return Date.UTC(year, MONTHS.indexOf(monthText[0].toLowerCase()), day, hour, minute, second);
}
