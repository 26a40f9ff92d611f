import type { Dice } from './dice.js';
import { generateLink } from './generate-links.js';

const words = (text: string): string[] => text.split(/\s+/);

const ELEMENTS = words(
  'a a a A img img link area base body form frame iframe embed object applet param input option source video div meta blockquote table td',
);
const LINK_ATTRIBUTES =
  words(`href href href HREF src src action background cite longdesc usemap data codebase classid archive code value lowsrc
  data-src data-original data-lazy poster title`);
const FIXED_ATTRIBUTES = [
  ...['stylesheet', 'icon', 'nofollow', 'alternate canonical', 'dns-prefetch', 'preload', 'pingback'].map(
    (rel) => `rel="${rel}"`,
  ),
  ...words('method=post method=GET name=flashvars name=movie data-remote="true" disabled'),
];
const MARKUP_NOISE = [
  ...'<>"\'=/ \n\t&;-!',
  '<!--',
  '-->',
  '</script>',
  '&amp;',
  '&#47;',
  '&#x2f',
  '&quot;',
  '&eacute;',
  '\0',
  'é',
];
const CODE_NOISE = [...'"\'\\() \n;+/*', '\\/', '\\u0026', '\\x2f', '&amp;', 'url(', '/*', '*/'];
const GUESSES = words(
  'text/html image/png 1.5 a.b www.example.com example.org/a a/b /a/b.html ../x.js com.example.Main user@example.org ./ x.toolongext http%3A%2F%2Fb.test%2Fa',
);
const CHARSETS = words('utf-8 ISO-8859-1 euc-kr windows-1252 nonesuch');

const quoted = (dice: Dice, text: string, quotes = ['"', '"', "'", '']): string => {
  const quote = dice.pick(quotes);
  return quote + text + quote;
};

function style(dice: Dice): string {
  const url = (): string =>
    `${dice.pick(['url', 'url', 'URL'])}(${dice.pick(['', '', ' '])}${quoted(dice, generateLink(dice))})`;
  const rules = [
    () => `p { background: ${url()} }`,
    () => `@import ${dice.oneIn(2) ? url() : quoted(dice, generateLink(dice))};`,
    () => `@font-face { src: ${url()} format("woff"), ${url()} }`,
    () => `/* ${url()} */`,
    () => 'a::after { content: "url(x)" }',
  ];
  return dice.spoil(
    dice.some(5, () => dice.pick(rules)(), '\n'),
    CODE_NOISE,
    2,
  );
}

function script(dice: Dice): string {
  const text = (): string => {
    const value = dice.oneIn(3) ? dice.pick(GUESSES) : generateLink(dice);
    return quoted(dice, dice.oneIn(6) ? value.replaceAll('/', '\\/') : value, ['"', '"', "'", "'", '\\"', '`']);
  };
  const statements = [
    () => `var a = ${text()};`,
    () => `f(${text()} + ${text()})`,
    () => `{${text()}: ${text()}}`,
    () => `// it's ${text()}\n`,
  ];
  return dice.spoil(
    dice.some(6, () => dice.pick(statements)(), ' '),
    CODE_NOISE,
    2,
  );
}

function soup(dice: Dice): string {
  const link = (): string => (dice.oneIn(5) ? generateLink(dice).replaceAll('&', '&amp;') : generateLink(dice));
  const attributes = [
    ...Array(5).fill(() => dice.pick(LINK_ATTRIBUTES) + dice.pick(['=', '=', ' = ', '\n=']) + quoted(dice, link())),
    () => dice.pick(FIXED_ATTRIBUTES),
    () =>
      `${dice.pick(['srcset', 'data-srcset', 'imagesrcset'])}="${dice.some(3, () => link() + dice.pick(['', ' 2x', ' 640w']), ', ')}"`,
    () => `style=${quoted(dice, style(dice))}`,
    () => `${dice.pick(['onclick="', 'onload="', 'href="javascript:'])}${script(dice)}"`,
  ];
  const tag = (name = dice.pick(ELEMENTS)): string =>
    `<${name} ${dice.some(3, () => dice.pick(attributes)(), dice.pick([' ', ' ', '\n', '']))}${dice.pick(['>', '>', '/>'])}`;
  const pieces = [
    ...Array(9).fill(() => tag()),
    () => `${tag('script')}${script(dice)}</script>`,
    () => `${tag('style')}${style(dice)}</style>`,
    () => dice.pick([`<!-- ${tag()} -->`, `<!--[if IE]>${tag()}<![endif]-->`, 'text </p> 1 < 2']),
    () =>
      dice.pick([
        `<meta http-equiv="refresh" content="0; url=${link()}">`,
        `<meta property="og:image" content="${link()}">`,
        `<meta name="robots" content="${dice.pick(['nofollow', 'noindex', 'none', 'all'])}">`,
        `<meta charset="${dice.pick(CHARSETS)}">`,
        `<meta http-equiv="Content-Type" content="text/html; charset=${dice.pick(CHARSETS)}">`,
      ]),
  ];
  return dice.some(10, () => dice.spoil(dice.pick(pieces)(), MARKUP_NOISE, 5), '\n');
}

const HTML_SWITCHES = words(
  'ignoreFormActionUrls obeyRelNofollow extractJavascript extractOnlyFormGets treatFramesAsEmbedLinks extractValueAttributes',
);

/** Tag soup, CSS or JavaScript, in the form that `runCase` takes. */
export function generateDocument(dice: Dice): object {
  const place = dice.oneIn(3) ? { via: 'https://v.test/e/f', hopPath: 'LE' } : {};
  if (dice.oneIn(5)) return { ...place, type: 'text/css', body: style(dice) };
  if (dice.oneIn(4))
    return { ...place, type: dice.pick(['application/javascript', 'application/json']), body: script(dice) };
  const settings = dice.oneIn(4) ? { html: { [dice.pick(HTML_SWITCHES)]: dice.oneIn(2) } } : {};
  return { ...place, settings, charset: dice.pick(['UTF-8', 'UTF-8', 'ISO-8859-1']), body: soup(dice) };
}

export function generateRobotsTxt(dice: Dice): string {
  const path = (): string =>
    dice.pick(['/', '/', '/', '', '*']) + dice.some(3, () => dice.pick(words('a a b / * $ .php ? A é %61')));
  const lines = [
    ...Array(2).fill(
      () =>
        `${dice.pick(['User-agent', 'user-agent', 'USER-AGENT'])}: ${dice.pick(['*', '*', 'heritrix', 'Heritrix', 'googlebot', 'x', ''])}`,
    ),
    ...Array(5).fill(() => `${dice.pick(['Disallow: ', 'Disallow: ', 'disallow:', 'Allow: ', ' allow:'])}${path()}`),
    () => `Crawl-delay: ${dice.pick(['1', '0.5', '10 s', '2,5', '-1', 'x', '1e2', ''])}`,
    () => dice.pick(['', '# a note', 'Sitemap: /s.xml', '<html>', '<p>Disallow: /a</p>']),
  ];
  return dice.some(
    12,
    () => dice.spoil(dice.pick(lines)(), [...' \t#:<>', '\ufeff'], 10),
    dice.pick(['\n', '\n', '\r\n', '\r']),
  );
}
