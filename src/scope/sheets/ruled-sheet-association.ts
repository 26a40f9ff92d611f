import { bean, beanOf, int, optional, type Report, setting } from '../../container/index.js';
import { DecideRule, type LifeCycle } from '../../crawl/index.js';
import { SheetAssociation } from './sheet-association.js';

/** Applies sheets to the URIs that a rule accepts. They win over the sheets of SURT prefixes. */
@bean('org.archive.crawler.spring.DecideRuledSheetAssociation')
export class RuledSheetAssociation extends SheetAssociation implements LifeCycle {
  readonly rules = setting(optional(beanOf(DecideRule)), null, 'Accepts the URIs that get the sheets.');
  readonly order = setting(int, 0, 'Among such associations the higher wins, and then the later bean name.');

  checkBeforeLaunch(report: Report): void {
    if (this.rules.value === undefined) report('rules is required: it says which URIs get the sheets');
  }
}
