import { autowiredAll, bean, beanOf, combineSheets, mapOf, setting, Sheet } from '../../container/index.js';
import {
  type CrawlUri,
  type LifeCycle,
  type MainContext,
  SheetManager,
  type WorkerContext,
} from '../../crawl/index.js';
import { RuledSheetAssociation } from './ruled-sheet-association.js';
import { SheetIndex } from './sheet-index.js';
import { SurtSheetAssociation } from './surt-sheet-association.js';

/** Finds the sheets that apply to each URI: first by SURT prefix, then by rule. */
@bean('org.archive.crawler.spring.SheetOverlaysManager')
export class SheetOverlaysManager extends SheetManager implements LifeCycle {
  readonly sheetsByName = setting(mapOf(beanOf(Sheet)), {}, 'The sheets, in place of all those of the job.');
  readonly sheets = autowiredAll(Sheet, 'The sheets of the job.');
  readonly surtAssociations = autowiredAll(SurtSheetAssociation, 'The associations by SURT prefix.');
  readonly ruleAssociations = autowiredAll(RuledSheetAssociation, 'The associations by rule.');
  #index: SheetIndex | undefined = undefined;
  #context: Pick<WorkerContext, 'log'> | undefined = undefined;

  startOnMain(main: MainContext): void {
    this.#context = main;
    for (const name of this.reindex().missingNames) {
      main.log('WARNING', `An association names the sheet "${name}", but the job has none of that name`);
    }
  }

  startOnWorker(worker: WorkerContext): void {
    this.#context = worker;
  }

  /** Takes in changes to the associations. */
  reindex(): SheetIndex {
    const sheets = this.sheetsByName.isSet
      ? this.sheetsByName.value
      : new Map(this.sheets.value.map((sheet) => [sheet.name, sheet]));
    return (this.#index = new SheetIndex(sheets, this.surtAssociations.value, this.ruleAssociations.value));
  }

  applyTo(uri: CrawlUri): void {
    const index = this.#index ?? this.reindex();
    uri.overlay = undefined;
    let sheets = index.sheetsByPrefix(uri.policyBasis);
    for (const ruled of index.ruled) {
      if (this.#applies(ruled.association, uri)) sheets = sheets.concat(ruled.sheets);
    }
    if (sheets.length > 0) uri.overlay = combineSheets(sheets);
  }

  #applies(association: RuledSheetAssociation, uri: CrawlUri): boolean {
    try {
      return association.rules.value?.accepts(uri) ?? false;
    } catch (error) {
      this.#context?.log('SEVERE', `The rules of ${association.beanName} failed on ${uri.uri.href}: ${String(error)}`);
      return false;
    }
  }
}
