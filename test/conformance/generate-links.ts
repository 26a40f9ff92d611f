import type { Dice } from './dice.js';

const words = (text: string): string[] => text.split(/\s+/);

const SCHEMES = words(
  'http:// http:// http:// https:// https:// HTTP:// // // http:/ http: http:/// https:\\\\ ftp:// dns: mailto: javascript: whois:// data:',
);
const LOGINS = ['u@', 'u:p@', 'U%20x:@', '@', 'a@b@'];
const LABELS = words(
  'a b www www2 WWW example co uk org com test x-y -x x_y 1 255 0x7f bücher 한국 faß xn--bcher-kva %41 Ａ',
);
const PORTS = words(':80 :443 :8080 :0 :080 :65535 :65536 : :x');
const SEGMENTS =
  words(`a b c docs A . .. .. ... index.html a.b.js s.css i.PNG x.y f.php %20 %2F %2e%2E %zz %C3%A9 %E9 é 한 😀 a+b a;b=c ~u a:b @ (1) [1] {x} a|b a^b
  ;jsessionid=0123456789ABCDEF0123456789ABCDEF (S(abcdefghijklmnopqrstuvwx))`);
const PARAMETERS = words(`a=b q=1 q= a é=ü u=http://b.test/x u=http%3A%2F%2Fb.test%2F x=%41 x=%zz a[]=1 amp;b=2 /../ ?
  PHPSESSID=0123456789abcdef0123456789abcdef sid=0123456789abcdef0123456789abcdef CFID=1&CFTOKEN=2`);
const NOISE = [
  ...' \t\n\r/\\.:?#%&@[]<>"\'`{}|^*$!,;=+',
  '\u00a0',
  '\u3002',
  '\ufeff',
  '\u200b',
  '\x7f',
  'é',
  '//',
  '../',
];
const BASES = words(
  `http://a.test/ http://a.test/b/c/d.html?q=1 https://u:p@a.test:8443/b//c/ http://www.a.test:81/b;p=1/c https://a.test/%C3%A9/?x=/y/ ftp://a.test/x/y`,
);

/** A link as pages have them: absolute or relative, and often a little broken. */
export function generateLink(dice: Dice): string {
  const maybe = (rarity: number, make: () => string): string => (dice.oneIn(rarity) ? make() : '');
  const host = (): string =>
    `${dice.some(2, () => `${dice.pick(LABELS)}.`)}${dice.pick(LABELS)}.${dice.pick(['test', 'org', 'com', 'co.uk', '1', ''])}`;
  const origin = maybe(
    2,
    () =>
      (dice.oneIn(12) ? '' : dice.pick(SCHEMES)) +
      maybe(12, () => dice.pick(LOGINS)) +
      host() +
      maybe(6, () => dice.pick(PORTS)),
  );
  const path =
    (origin || dice.oneIn(3) ? '/' : '') + dice.some(4, () => dice.pick(SEGMENTS), dice.oneIn(15) ? '//' : '/');
  const query = maybe(3, () => `?${dice.some(3, () => dice.pick(PARAMETERS), '&')}`);
  return dice.spoil(origin + path + maybe(6, () => '/') + query + maybe(8, () => '#top'), NOISE);
}

export function generateUriQuestion(dice: Dice): { base?: string; text: string } {
  const text = generateLink(dice);
  return /^\w+:/.test(text) && dice.oneIn(2) ? { text } : { base: dice.pick(BASES), text };
}
