/**
 * Host names by IDNA 2003 on Unicode 3.2, as Heritrix reads them. Browsers follow newer rules: `faß.de` is `fass.de` here.
 */
import tables from './nameprep-tables.json' with { type: 'json' };
import { punycode } from './punycode.js';
import { UriError } from './uri-error.js';

const PLAIN_HOST = /^[\w-]+(?:\.[\w-]+)*\.?$/;
const DOT = /[.\u3002\uff0e\uff61]/;
const NON_ASCII = /[^\0-\x7f]/;
const NEITHER_LETTER_DIGIT_NOR_HYPHEN = /[\0-,./:-@[-`{-\x7f]/;
const MAX_LABEL_LENGTH = 63;

function characterClass(ranges: string, flags = ''): RegExp {
  return new RegExp(`[${ranges.replace(/ ?(\w{4})/g, '\\u$1')}]`, flags);
}

function compileTables() {
  const folded = tables.folded.split(' ').map((entry) => {
    const characters = String.fromCharCode(...entry.split('>').map((hex) => parseInt(hex, 16)));
    return [characters.charAt(0), characters.slice(1)] as const;
  });
  return {
    unassigned: characterClass(tables.unassigned),
    dropped: characterClass(tables.dropped, 'g'),
    prohibited: characterClass(tables.prohibited),
    rightToLeft: characterClass(tables.rightToLeft),
    leftToRight: characterClass(tables.leftToRight),
    folded: new Map(folded),
  };
}

let compiledTables: ReturnType<typeof compileTables> | undefined;

function refuse(reason: string, host: string): never {
  throw new UriError(`gnu.inet.encoding.IDNAException: ${reason} ${host}`);
}

function refuseToPrepare(reason: string, host: string): never {
  refuse(`gnu.inet.encoding.StringprepException: ${reason}`, host);
}

function nameprep(label: string, host: string): string {
  const { unassigned, dropped, prohibited, rightToLeft, leftToRight, folded } = (compiledTables ??= compileTables());
  if (unassigned.test(label)) refuseToPrepare('Contains unassigned code points.', host);
  const prepared = label
    .replace(dropped, '')
    .replace(/[^]/g, (character) => folded.get(character) ?? character)
    .normalize('NFKC');
  if (/\p{Surrogate}|[^\0-\uffff]/u.test(label) || prohibited.test(prepared)) {
    refuseToPrepare('Contains prohibited code points.', host);
  }
  if (rightToLeft.test(prepared)) {
    if (leftToRight.test(prepared)) refuseToPrepare('Contains both R and AL code points.', host);
    if (!rightToLeft.test(prepared.charAt(0)) || !rightToLeft.test(prepared.slice(-1))) {
      refuseToPrepare('Leading and trailing code points not both R or AL.', host);
    }
  }
  return prepared;
}

function asciiLabel(original: string, host: string): string {
  let label = NON_ASCII.test(original) ? nameprep(original, host) : original;
  if (NEITHER_LETTER_DIGIT_NOR_HYPHEN.test(label)) refuse('Contains non-LDH characters.', host);
  if (label.startsWith('-') || label.endsWith('-')) refuse('Leading or trailing hyphen not allowed.', host);
  if (NON_ASCII.test(label)) {
    if (label.startsWith('xn--')) refuse('ACE prefix (xn--) not allowed.', host);
    if (label.length <= MAX_LABEL_LENGTH) label = `xn--${punycode(label)}`;
  }
  if (label === '' || label.length > MAX_LABEL_LENGTH) refuse('String too long.', host);
  return label;
}

/** The lower-case ASCII form of a host name. Heritrix quirk: an IPv6 address is refused like any other bad name. */
export function asciiHost(host: string): string {
  if (PLAIN_HOST.test(host)) return host.toLowerCase();
  const labels = host.split(DOT).map((label) => asciiLabel(label, host));
  return labels.join('.').toLowerCase();
}
