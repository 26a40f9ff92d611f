import { bean, setting } from '../../container/index.js';
import { SheetAssociation, TEXTS } from './sheet-association.js';

/** Applies sheets to the URIs under certain SURT prefixes. The sheets of a longer prefix win. */
@bean('org.archive.crawler.spring.SurtPrefixesSheetAssociation')
export class SurtSheetAssociation extends SheetAssociation {
  readonly surtPrefixes = setting(TEXTS, null, 'The prefixes: in lower case, and with http also for https.');
}
