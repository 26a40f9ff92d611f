import { saxes } from '../../libraries/index.js';
import { ConfigError } from '../problem.js';
import { blank } from './decode-xml.js';

export const DEEPEST_NESTING = 200;
const ESCAPE_REMEDY = 'In a value, write &amp; for & and &lt; for <.';

/** Refuses XML that is not well formed. Gives the text with its DOCTYPE blanked out. */
export function checkXml(text: string, file: string): string {
  const { SaxesParser } = saxes();
  const parser = new SaxesParser({ xmlns: true });
  const fail = (message: string, remedy?: string, line = parser.line): never => {
    throw new ConfigError([{ file, line, message, remedy }]);
  };
  if (text.trim() === '') fail('the file is empty', undefined, 0);
  if (!text.trimStart().startsWith('<')) {
    fail('the file is not XML: it does not start with "<"', undefined, lineAt(text, text.search(/\S/)));
  }
  // The parser would notice a bare ampersand only at the next semicolon, which may be far away.
  const markup = text.replace(/<!--[^]*?(?:-->|$)|<!\[CDATA\[[^]*?(?:\]\]>|$)|<\?[^]*?(?:\?>|$)/g, blank);
  const ampersand = markup.search(/&(?![#\w.:-]{1,64};)/);
  if (ampersand >= 0) fail('the XML is not well formed: a bare "&"', ESCAPE_REMEDY, lineAt(text, ampersand));

  const open: { name: string; line: number }[] = [];
  let closed: (typeof open)[number] | undefined;
  let checked = text;
  parser.on('opentagstart', ({ name }) => {
    // A name that ends its line is reported from the next one.
    open.push({ name, line: parser.line - (parser.column === 0 ? 1 : 0) });
    if (open.length > DEEPEST_NESTING) fail(`elements are nested more than ${DEEPEST_NESTING} deep`);
  });
  parser.on('closetag', () => void (closed = open.pop()));
  parser.on('doctype', (doctype) => {
    const start = markup.indexOf('<!DOCTYPE');
    if (doctype.includes('[')) {
      const remedy = 'Write the values out, or use <import> or a placeholder configurer.';
      fail('the DOCTYPE declares entities or other markup, which are never expanded', remedy, lineAt(text, start));
    }
    checked = text.slice(0, start) + blank(text.slice(start, parser.position)) + text.slice(parser.position);
  });
  parser.on('error', (error) => {
    const cause = error.message.replace(/^\d+:\d+: |\.$/g, '');
    const unclosed = cause.includes('close tag') ? closed : cause.includes('unclosed') ? open.at(-1) : undefined;
    let remedy = unclosed && `<${unclosed.name}> from line ${unclosed.line} is still open.`;
    if (cause.includes('comment')) remedy = 'A comment cannot hold "--", nor another comment.';
    else if (cause.includes('unbound namespace')) remedy = 'Declare the prefix with an xmlns attribute on <beans>.';
    else if (/entity|disallowed character|attribute/.test(cause)) remedy = ESCAPE_REMEDY;
    const near = text.slice(Math.max(0, parser.position - 60), parser.position + 60).split('\n');
    const before = text.slice(Math.max(0, parser.position - 60), parser.position - 1).split('\n').length;
    const excerpt = near[before - 1]?.trim();
    fail(`the XML is not well formed: ${cause}${excerpt ? `, near ${JSON.stringify(excerpt)}` : ''}`, remedy);
  });
  parser.write(text).close();
  return checked;
}

function lineAt(text: string, offset: number): number {
  return text.slice(0, offset).split('\n').length;
}
