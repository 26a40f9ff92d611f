import { saxes } from '../../libraries/index.js';
import { unescapeHtml } from '../text/unescape-html.js';
import { formatOf, type Listing, type XmlFormat } from './xml-formats.js';

/** Looking up a namespace takes time in proportion to the depth. */
const MAX_DEPTH = 100;
const END_OF_SOUND_TEXT = /[<\0-\x08\v\f\x0e-\x1f]|&(?!(?:amp|lt|gt|quot|apos|#\d{1,6}|#x[\da-fA-F]{1,5});)|$/;

class Malformed extends Error {}

/** Reads up to the first fault. As in Heritrix, a DOCTYPE is one, so no entity is ever expanded. */
export function readXmlSitemap(xml: string, listing: Listing): void {
  const { SaxesParser } = saxes();
  const parser = new SaxesParser({ xmlns: true });
  const open: string[] = [];
  let format: XmlFormat | undefined;
  // The parser reports an end tag before it checks the name, so that event waits for the next one.
  let isClosing = false;
  let reportedUpTo = 0;

  const settle = (): void => {
    if (isClosing) {
      const name = open.pop()!;
      format?.close(name, open.at(-1));
    }
    isClosing = false;
    reportedUpTo = parser.position;
  };
  const onText = (text: string): void => {
    settle();
    if (open.length > 0) format?.text?.(text, open.at(-1)!);
  };
  const stop = (): never => {
    throw new Malformed();
  };

  parser.on('opentag', ({ local, attributes }) => {
    settle();
    if (open.push(local) > MAX_DEPTH) stop();
    format ??= formatOf(local, listing);
    format?.open?.(local, attributes);
  });
  parser.on('closetag', () => {
    settle();
    isClosing = true;
  });
  parser.on('text', (text) => {
    onText(text);
    reportedUpTo--;
  });
  parser.on('cdata', onText);
  parser.on('doctype', stop);
  parser.on('error', ({ message }) => {
    if (message.endsWith('unexpected close tag.')) isClosing = false;
    onText(textBeforeFault(xml.slice(reportedUpTo)));
    stop();
  });

  try {
    parser.write(xml).close();
    settle();
  } catch (error) {
    if (!(error instanceof Malformed)) throw error;
    format?.broken(open.at(-1));
  }
}

/** Java's parser hands text over at each `&` and `<`, so an address with a bare `&` is followed up to there. */
function textBeforeFault(rest: string): string {
  let end = rest.search(END_OF_SOUND_TEXT);
  if (rest[end] !== '&' && rest[end] !== '<') {
    const lastReference = rest.lastIndexOf('&', end);
    end = lastReference < 0 ? 0 : rest.indexOf(';', lastReference) + 1;
  }
  return unescapeHtml(rest.slice(0, end).replaceAll('&apos;', "'"));
}
