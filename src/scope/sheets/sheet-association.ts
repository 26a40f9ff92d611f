import { listOf, setting, string } from '../../container/index.js';

/** Says to which URIs some sheets apply. */
export abstract class SheetAssociation {
  readonly targetSheetNames = setting(listOf(string), [], 'The names of the sheets, the strongest last.');
  beanName = '';
}
