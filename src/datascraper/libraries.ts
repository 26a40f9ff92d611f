// Each library is loaded when it is first asked for, so a job without themes loads none.
import type * as CssSelect from 'css-select';
import type * as Parse5 from 'parse5';
import type * as Saxes from 'saxes';
import type * as XmlBuilder from 'xmlbuilder2';
import type * as XsltProcessor from 'xslt-processor';
import { onFirstUse } from '../crawl/index.js';

export const cssSelect = onFirstUse<typeof CssSelect>('css-select');
export const parse5 = onFirstUse<typeof Parse5>('parse5');
export const saxes = onFirstUse<typeof Saxes>('saxes');
export const xmlBuilder = onFirstUse<typeof XmlBuilder>('xmlbuilder2');
export const xsltProcessor = onFirstUse<typeof XsltProcessor>('xslt-processor');
