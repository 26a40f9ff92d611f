import { bean, listOf, setting, string } from '../../container/index.js';
import { SheetAssociation } from './sheet-association.js';

/** Applies sheets to the URIs under certain SURT prefixes. The sheets of a longer prefix win. */
@bean('org.archive.crawler.spring.SurtPrefixesSheetAssociation')
export class SurtSheetAssociation extends SheetAssociation {
  readonly surtPrefixes = setting(listOf(string), null, 'The prefixes: in lower case, and with http also for https.');
}
