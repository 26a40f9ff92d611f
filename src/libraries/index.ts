// Each is loaded when it is first asked for. An import would cost every thread the load, and Node's scan for exports.
import type * as Acorn from 'acorn';
import type * as Level from 'classic-level';
import type * as CssSelect from 'css-select';
import type * as DnsPacket from 'dns-packet';
import type Iconv from 'iconv-lite';
import type * as Parse5 from 'parse5';
import type * as Saxes from 'saxes';
import type * as XmlBuilder from 'xmlbuilder2';
import { onFirstUse } from './on-first-use.js';

export { onFirstUse };

export const acorn = onFirstUse<typeof Acorn>('acorn');
export const classicLevel = onFirstUse<typeof Level>('classic-level');
export const cssSelect = onFirstUse<typeof CssSelect>('css-select');
export const dnsPacket = onFirstUse<typeof DnsPacket>('dns-packet');
export const iconv = onFirstUse<typeof Iconv>('iconv-lite');
export const parse5 = onFirstUse<typeof Parse5>('parse5');
export const saxes = onFirstUse<typeof Saxes>('saxes');
export const xmlBuilder = onFirstUse<typeof XmlBuilder>('xmlbuilder2');
