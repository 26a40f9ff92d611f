import { javaTrim } from '../../java/java-string.js';
import { pageTexts } from './page-texts.js';

const run = (others: string): string => String.raw`(?:[\w$.+!*'(),;&=${others}-]|%[\da-f]{2})`;
const USER = `${run('?')}+(?::${run('?')}+)?@`;
const NAME = String.raw`(?:[a-z\d](?:[a-z\d-]*[a-z\d])?\.)*[a-z][a-z\d-]*[a-z\d]`;
// Heritrix quirk: the first form that fits counts, so the last number of an IP address is read as one digit.
const OCTET = String.raw`(?:\d|[1-9]\d|1\d\d|2[0-4]\d|25[0-5])`;
const PATH = `${run(':@/')}*`;
const QUERY = String.raw`(?:\?${run(':@')}*)?`;
const ADDRESS = new RegExp(
  String.raw`\(?(https?://(?:${USER})?(?:${NAME}|(?:${OCTET}\.){3}${OCTET})(?::\d+)?(?:/${PATH})?${QUERY})` +
    String.raw`(\n(?!http://)${PATH}${QUERY})?`,
  'gi',
);

/** The addresses that are written out in the text. Where it is unclear how one ends, each reading is given. */
export async function* addressesIn(bytes: Uint8Array): AsyncGenerator<string> {
  for await (const text of pageTexts(bytes)) {
    for (const [match, firstLine, nextLine] of text.matchAll(ADDRESS)) {
      const whole = javaTrim(match);
      const address = whole.startsWith('(') ? whole.slice(1).replace(/\)$/, '') : whole;
      yield address;
      if (address.endsWith('.')) yield address.slice(0, -1);
      if (nextLine !== undefined) yield firstLine!.replace(/\.$/, '');
    }
  }
}
