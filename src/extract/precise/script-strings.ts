import { acorn } from '../../libraries/index.js';

/** What a string is, to judge by the code around it. A `part` is joined to something else. */
export type StringRole = 'module' | 'address' | 'part' | 'text';

const ADDRESS_NAME = /^(src|href|url|uri|action|poster|location|source|file|image)$|[a-z_](Url|URL|Src|_url|_src)$/;
const TAKES_ADDRESS =
  /^(fetch|URL|Worker|SharedWorker|Request|importScripts|register|getJSON|getScript|ajax|assign|open)$/;
/** Elsewhere these names are too common, so their owner counts. */
const METHOD_TAKING_ADDRESS = /^(location\.replace|(\$|jQuery|axios)\.(get|post))$/;
const HTTP_METHOD = /^(GET|POST)$/i;
/** As in `document.write` and `innerHTML`. */
const IN_MARKUP = /\s(?:href|src)=(["'])([^"'<>]+)\1/gi;
/** Minified code has patterns after `<` too, as in `9</MSIE (\d+)/.exec(agent)[1]`. */
const END_TAG = /^<\/[a-z][\w:.-]*\s*>/i;

/** The literal strings of a script or of JSON. Nothing if it cannot be split into tokens. */
export function scriptStrings(code: string): [text: string, role: StringRole][] | undefined {
  const { tokenizer, tokTypes } = acorn();
  const strings: [string, StringRole][] = [];
  // The last four tokens, the nearest first. A key in quotes counts like one without.
  let [first, second, third, fourth] = ['', '', '', ''];
  let last: [string, StringRole] | undefined;
  try {
    for (const token of tokenizer(code, { ecmaVersion: 'latest', allowHashBang: true })) {
      if (token.type === tokTypes.backQuote) continue;
      // Read as a pattern, a template's end tag would swallow the attributes up to the next slash.
      if (token.type === tokTypes.regexp && END_TAG.test(code.slice(token.start - 1, token.end))) return undefined;
      const isString = token.type === tokTypes.string || token.type === tokTypes.template;
      const text = isString ? (token as unknown as { value: string }).value : code.slice(token.start, token.end);
      if (last && (text === '+' || text === '${') && !isString) last[1] = 'part';
      // What follows the base tells that the address starts from the module.
      if (text === 'meta' && second === 'import' && third === ',' && strings.at(-1)?.[1] === 'address')
        asOwnFile(strings.at(-1)!);
      last = isString && /[./]/.test(text) ? [text, roleAfter(first, second, third, fourth)] : undefined;
      if (last) strings.push(last);
      if (last && text.includes('<'))
        for (const match of text.matchAll(IN_MARKUP)) strings.push([match[2]!, 'address']);
      [first, second, third, fourth] = [text, first, second, third];
    }
  } catch (error) {
    if (error instanceof SyntaxError || error instanceof RangeError) return undefined;
    throw error;
  }
  return strings;
}

function roleAfter(first: string, second: string, third: string, fourth: string): StringRole {
  if (first === 'import' || first === 'from' || (first === '(' && second === 'import')) return 'module';
  if (first === '+' || first === '}') return 'part';
  return precedesAddress(first, second, third, fourth) ? 'address' : 'text';
}

function precedesAddress(first: string, second: string, third: string, fourth: string): boolean {
  if (first === '=' || first === ':') return ADDRESS_NAME.test(second);
  if (first === '(') return TAKES_ADDRESS.test(second) || METHOD_TAKING_ADDRESS.test(fourth + third + second);
  if (first !== ',' || third !== '(') return false;
  return fourth === 'open'
    ? HTTP_METHOD.test(second)
    : /^(setAttribute|attr)$/.test(fourth) && ADDRESS_NAME.test(second);
}

function asOwnFile(found: [string, StringRole]): void {
  found[1] = 'module';
  if (!/^([./]|\w+:)/.test(found[0])) found[0] = `./${found[0]}`;
}
