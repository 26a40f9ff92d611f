import { accessSync, constants, existsSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import {
  autowired,
  autowiredAll,
  bean,
  beanOf,
  ConfigError,
  didYouMean,
  int,
  listOf,
  mapped,
  optional,
  resultPath,
  setting,
  string,
  ValueError,
  type Report,
} from '../../container/index.js';
import {
  Counter,
  CrawlController,
  CrawlUri,
  Effect,
  encodingOf,
  Frontier,
  Hop,
  LoggerModule,
  MAX_CONTENT_BYTES,
  Processor,
  REDIRECT_CONTEXT,
  ProcessorChain,
  SheetManager,
  Status,
  type Disposition,
  type LifeCycle,
  type MainContext,
  type OwnKey,
  type Step,
} from '../../crawl/index.js';
import { StoreError, type Table } from '../../store/index.js';
import type { Uri } from '../../uri/index.js';
import { answerOf, holdsPage, redirectOf, type Answer, type Reply } from '../answer.js';
import { LAST_CLUE_ID, Ledger } from '../ledger.js';
import { defaultResultsFolder, resultPaths } from '../results/result-names.js';
import { resultXml, type Result } from '../results/result-xml.js';
import type { ThemeRules } from '../rules/theme-rules.js';
import { placeOf, uriFor } from '../task-uri.js';
import { taskByRule, type Task } from '../task.js';
import { CUT_SHORT, wholeContent } from '../whole-content.js';
import { Theme } from './theme.js';

const encoding = mapped(string, (label) => {
  const name = encodingOf(label.trim());
  if (name === undefined) throw new ValueError(`"${label}" is not an encoding that browsers know`);
  return name;
});

/** Scrapes records from pages by themes, into DataScraper's result files. Its place is anywhere after the fetchers. */
@bean('inheritrix.datascraper.ScraperProcessor')
export class ScraperProcessor extends Processor implements LifeCycle {
  readonly themes = setting(listOf(beanOf(Theme)), [], 'The themes.', { required: true });
  readonly directory = setting(
    optional(resultPath),
    null,
    'Holds a folder for each theme. By default `$HOME/DataScraperWorks`.',
  );
  readonly defaultEncoding = setting(encoding, 'windows-1252', 'For a page that declares none and is not UTF-8.');
  readonly firstClueId = setting(int, 1, 'The first clue id of a launch.', { min: 1, max: LAST_CLUE_ID });
  readonly maxThreadPages = setting(int, 1000, 'The longest trail of in-thread clues.', { min: 1 });
  readonly frontier = autowired(Frontier, 'Gets the frames and clues.');
  readonly crawlController = autowired(CrawlController, 'Its candidate chain sees them first, like any link.');
  readonly sheetOverlaysManager = autowired(SheetManager, 'Finds the sheets of each.');
  readonly loggerModule = autowired(LoggerModule, 'Writes the log of what gave no result.');

  readonly chains = autowiredAll(ProcessorChain, 'The processor must be in one of them.');

  readonly resultsWritten = new Counter();
  readonly warnings = new Counter();
  readonly answered = new Effect<[Task, Answer][]>((answers, uri) => this.#take(answers, uri));
  #rules: Map<string, ThemeRules> | undefined;
  #main!: MainContext;
  #ledger!: Ledger;
  /** For a redirect in the middle of a chain, where the chain began. */
  #origins!: Table<string>;

  get folder(): string {
    return this.directory.value?.resolve() ?? defaultResultsFolder();
  }

  get rulesByName(): ReadonlyMap<string, ThemeRules> {
    return (this.#rules ??= new Map(this.themes.value.map(({ rules }) => [rules.name, rules])));
  }

  validate(report: Report): void {
    const all = this.themes.value.map(({ rules }) => rules);
    const names = all.map(({ name }) => name);
    for (const name of names.filter((each, index) => names.indexOf(each) < index))
      report(`two themes are named ${name}`, 'themes');
    const problems = all
      .flatMap(({ targets }) => targets)
      .filter(({ theme }) => !names.includes(theme))
      .map(({ theme, file, line }) => {
        const remedy = didYouMean(theme, names) ?? `Add it to the themes of ${this.beanName || 'the processor'}.`;
        return { file, line, message: `a clue leads to the theme "${theme}", which the job lacks`, remedy };
      });
    if (problems.length > 0) throw new ConfigError(problems);
  }

  checkBeforeLaunch(report: Report): void {
    if (!this.chains.value.some(({ processors }) => processors.base.includes(this)))
      report(`it is in no chain: put <ref bean="${this.beanName}"/> after the fetchers`);
    const reached = new Set(this.themes.value.filter(({ rule }) => rule.value).map(({ rules }) => rules.name));
    for (const name of reached) for (const { theme } of this.rulesByName.get(name)!.targets) reached.add(theme);
    for (const name of this.rulesByName.keys()) {
      if (!reached.has(name))
        report(`no page would get the theme ${name}: give it a rule, or a clue that leads to it`, 'themes');
      let folder = this.#folderOf(name);
      while (!existsSync(folder)) folder = dirname(folder);
      try {
        if (!statSync(folder).isDirectory()) throw new Error(`${folder} is no folder`);
        accessSync(folder, constants.W_OK);
      } catch (error) {
        report(`results cannot be written to ${this.#folderOf(name)}: ${(error as Error).message}`, 'directory');
      }
    }
  }

  startOnMain(main: MainContext): void {
    this.#main = main;
    const log = this.loggerModule.value.sideLog(this.#name);
    this.#origins = main.state.table(`scraper.${this.#name}.origins`);
    this.#ledger = new Ledger(main.state, `scraper.${this.#name}`, this.firstClueId.value, {
      themes: this.rulesByName,
      maxThreadPages: this.maxThreadPages.value,
      schedule: (task, url, from) => this.#schedule(uriFor(task, url, from, this.#key)),
      write: (result, serial) => this.#write(result, serial),
      warn: (theme, url, message) => {
        this.warnings.add();
        log.write(`${theme} ${url} ${message}`.replace(/[\p{Cc}\u2028\u2029]/gu, ' '));
      },
    });
    main.events.on('uriDone', (uri, disposition) => disposition !== 'retried' && this.#noteUnread(uri, disposition));
  }

  async beforeStopOnMain(): Promise<void> {
    if (!this.#main.isInterrupted()) await this.#ledger.giveUpFrames('the crawl ended first');
    const count = this.warnings.value;
    if (count > 0)
      this.#main.log(
        'WARNING',
        `Scraping was incomplete ${count === 1 ? 'once' : `${count} times`}: see logs/${this.#name}.log.`,
      );
  }

  override report(): string {
    return `${super.report()}  ${this.resultsWritten.value} result files, ${this.warnings.value} warnings\n`;
  }

  protected override appliesTo({ status, visit }: CrawlUri): boolean {
    return status >= 200 && status < 400 && visit.httpMethod !== undefined && visit.recording !== undefined;
  }

  protected handle(uri: CrawlUri): Step {
    const reply = replyOf(uri);
    const own = this.#taskOn(uri);
    const tasks: Task[] = own ? [own] : [];
    const target = redirectOf(reply);
    if (target || holdsPage(reply) || uri.status === 304) {
      for (const theme of this.themes.value) {
        if (!theme.appliesTo(uri)) continue;
        if (target && this.#comesByItself(target, uri, theme)) continue;
        const { name } = theme.rules;
        if (own?.kind !== 'page' || own.theme !== name) tasks.push(taskByRule(name, uri.uri.href));
      }
    }
    if (tasks.length > 0 || (target && isRedirected(uri))) this.#answer(tasks, reply, uri);
  }

  /** Whether the crawl's own link brings the target of a redirect to the theme. A redirect back to a page does not. */
  #comesByItself(target: Uri, from: CrawlUri, theme: Theme): boolean {
    const mayLeadBack = isRedirected(from) && (target.equals(from.via!) || from.hopPath.endsWith('RR'));
    if (target.equals(from.uri) || mayLeadBack) return false;
    const link = from.createLink(target, REDIRECT_CONTEXT, Hop.Redirect);
    // A seed's target may yet widen the scope.
    return theme.appliesTo(link) && (from.isSeed || this.frontier.value.isInScope(link));
  }

  #answer(tasks: Task[], reply: Reply, uri: CrawlUri): void {
    const answers: [Task, Answer][] = [];
    for (const task of tasks) {
      const theme = this.rulesByName.get(task.theme);
      answers.push([
        task,
        theme ? answerOf(task, theme, reply, this.defaultEncoding.value) : { failure: 'no such theme' },
      ]);
    }
    this.answered.emit(uri, answers);
  }

  #take(answers: [Task, Answer][], uri: CrawlUri): void {
    this.#removeTask(uri);
    const origin = isRedirected(uri) ? (this.#origins.get(uri.via!.href) ?? uri.via!.href) : undefined;
    if (origin !== undefined && uri.status >= 300) this.#origins.put(uri.uri.href, origin);
    for (const [task, answer] of answers) {
      const isNewByRule = task.kind === 'page' && task.reason === 'rule' && task.redirects === 0;
      this.#ledger.take(isNewByRule ? { ...task, fullpath: origin ?? task.fullpath } : task, placeOf(uri), answer);
    }
  }

  /** Tells of the pages that never got as far as this processor. Such a URI still has its task. */
  #noteUnread(uri: CrawlUri, disposition: Disposition): void {
    const { status } = uri;
    const failure = status >= 200 && status < 400 ? 'the processor was skipped' : `status ${status}`;
    const task = this.#removeTask(uri);
    if (task) return this.#ledger.take(task, placeOf(uri), { failure });
    // A page that does not exist holds no records that could be missing.
    const mayExist = disposition === 'failed' || (status >= 400 && status !== 404 && status !== 410);
    if (!mayExist || uri.isPrerequisite) return;
    for (const theme of this.themes.value) {
      if (theme.appliesTo(uri))
        this.#ledger.take(taskByRule(theme.rules.name, uri.uri.href), placeOf(uri), { failure });
    }
  }

  #schedule(uri: CrawlUri): string | undefined {
    const { href } = uri.uri;
    try {
      this.sheetOverlaysManager.value.applyTo(uri);
      this.crawlController.value.candidateChain.value.run(uri);
    } catch (error) {
      if (error instanceof StoreError) throw error;
      return `the candidate chain failed on ${href}: ${String(error)}`;
    }
    if (uri.status === Status.OutOfScope) return `${href} is out of scope`;
    if (uri.status < 0) return `the candidate chain gave ${href} the status ${uri.status}`;
    this.frontier.value.schedule(uri);
    return undefined;
  }

  #write(result: Result, serial: number): void {
    const { path, draft } = resultPaths((name) => this.#main.files.isTaken(name), this.folder, result, serial);
    const file = this.#main.files.open(draft);
    file.append(resultXml(result));
    file.close(path);
    this.resultsWritten.add();
  }

  #folderOf(theme: string): string {
    return join(this.folder, theme);
  }

  get #name(): string {
    return /^[\w.-]+$/.test(this.beanName) ? this.beanName : 'scraper';
  }

  /** Where a queued URI carries its task. */
  get #key(): OwnKey {
    return `task.${this.#name}`;
  }

  #taskOn({ data }: CrawlUri): Task | undefined {
    const stored = data?.[this.#key];
    return typeof stored === 'string' ? (JSON.parse(stored) as Task) : undefined;
  }

  #removeTask(uri: CrawlUri): Task | undefined {
    const task = this.#taskOn(uri);
    if (task) uri.keep(this.#key, undefined);
    return task;
  }
}

const isRedirected = ({ via, viaContext }: CrawlUri): boolean => via !== undefined && viaContext === REDIRECT_CONTEXT;

function replyOf({ uri, status, visit }: CrawlUri): Reply {
  const { response, bodyStart, chunked } = visit.recording!;
  const headers = visit.responseHeaders;
  return {
    uri,
    status,
    contentType: visit.contentType,
    location: headers?.get('location'),
    content: () => {
      if (visit.annotations.some((note) => note.endsWith('Trunc'))) throw new Error(CUT_SHORT);
      return wholeContent(response.read(bodyStart, bodyStart + MAX_CONTENT_BYTES + 1), chunked, headers);
    },
  };
}
