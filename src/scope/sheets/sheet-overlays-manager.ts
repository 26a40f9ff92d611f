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
  static readonly ignoresLazyInit = true;
  readonly sheetsByName = setting(mapOf(beanOf(Sheet)), {}, 'The sheets, in place of all those of the job.');
  readonly sheets = autowiredAll(Sheet, 'The sheets of the job.');
  readonly surtAssociations = autowiredAll(SurtSheetAssociation, 'The associations by SURT prefix.');
  readonly ruleAssociations = autowiredAll(RuledSheetAssociation, 'The associations by rule.');
  #index: SheetIndex | undefined = undefined;
  readonly #edits: ((index: SheetIndex) => void)[] = [];
  #context: Pick<WorkerContext, 'log'> | undefined = undefined;

  startOnMain(main: MainContext): void {
    this.#context = main;
    const associations = [...this.surtAssociations.value, ...this.ruleAssociations.value];
    for (const name of new Set(associations.flatMap(({ targetSheetNames }) => targetSheetNames.value))) {
      if (this.index.sheets.has(name)) continue;
      main.log('WARNING', `An association names the sheet "${name}", but the job has none of that name`);
    }
  }

  startOnWorker(worker: WorkerContext): void {
    this.#context = worker;
  }

  get index(): SheetIndex {
    if (this.#index) return this.#index;
    const sheets = this.sheetsByName.isSet
      ? this.sheetsByName.value
      : this.sheets.value.map((sheet) => [sheet.name, sheet] as const);
    const index = new SheetIndex(sheets, this.surtAssociations.value, this.ruleAssociations.value);
    for (const edit of this.#edits) edit(index);
    return (this.#index = index);
  }

  /** Changes the index for the rest of the crawl. */
  edit(edit: (index: SheetIndex) => void): void {
    edit(this.index);
    this.#edits.push(edit);
  }

  /** Takes in changes to the settings of the associations. */
  reindex(): void {
    this.#index = undefined;
  }

  applyTo(uri: CrawlUri): void {
    const { index } = this;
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
