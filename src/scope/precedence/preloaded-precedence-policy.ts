import { bean, beanOf, file, perUri, setting, ValueError, type Report } from '../../container/index.js';
import { Query, unusedStateModule, type CrawlUri, type LifeCycle, type MainContext } from '../../crawl/index.js';
import { BoundedCache, type Table } from '../../store/index.js';
import { toSurt } from '../../uri/index.js';
import { BasePrecedencePolicy } from './base-precedence-policy.js';
import { UriPrecedencePolicy } from './uri-precedence-policy.js';

const REMEMBERED_URIS = 25_000;
const LINES_PER_BREATH = 2000;

/** Adds a number that was worked out beforehand to the base precedence of each listed URI. */
@bean('org.archive.crawler.frontier.precedence.PreloadedUriPrecedencePolicy')
export class PreloadedPrecedencePolicy extends BasePrecedencePolicy implements LifeCycle {
  readonly precedencesFile = setting(file, '', "Lines of a URI and its number, as for Heritrix's PrecedenceLoader.");
  readonly defaultUriPrecedencePolicy = perUri(
    beanOf(UriPrecedencePolicy),
    () => new BasePrecedencePolicy(),
    'The policy for URIs that are not listed, or whose sum is 0.',
  );
  readonly bdbModule = unusedStateModule();

  readonly numberQuery = new Query((key: string) => this.#numbers.get(key) ?? null);

  readonly #asked = new BoundedCache<string, number | null>(REMEMBERED_URIS);
  #numbers!: Table<number>;

  checkBeforeLaunch(report: Report): void {
    const source = this.precedencesFile.value;
    if (!source.isEmpty && !source.exists) report(`${source.describe()} does not exist`, 'precedencesFile');
  }

  async startOnMain(main: MainContext): Promise<void> {
    const source = this.precedencesFile.value;
    if (source.isEmpty) {
      const remedy = "Set its precedencesFile to the list that Heritrix's PrecedenceLoader was given.";
      return main.log(
        'WARNING',
        `PreloadedUriPrecedencePolicy cannot read Berkeley DB, so it has no numbers. ${remedy}`,
      );
    }
    this.#numbers = main.state.table(`p ${this.numberQuery.name}`);
    let lineNumber = 0;
    for (const line of source.lines()) {
      if (++lineNumber % LINES_PER_BREATH === 0) await main.breathe();
      if (line.trim() === '') continue;
      const [, url, number] = /^(\S+)\s+([-+]?\d+)(?:\s|$)/.exec(line) ?? [];
      if (url === undefined)
        throw new ValueError(`${source.describe()}, line ${lineNumber}: expected a URI and a number`);
      this.#numbers.put(toSurt(/^\w+:/.test(url) ? url : `http://${url}`, true), Number(number));
    }
  }

  override precedenceOf(uri: CrawlUri): number {
    const number = this.precedencesFile.value.isEmpty ? null : this.#numberOf(uri.uri.href);
    const precedence = number === null ? 0 : super.precedenceOf(uri) + number;
    return precedence === 0 ? this.defaultUriPrecedencePolicy.for(uri).precedenceOf(uri) : precedence;
  }

  #numberOf(url: string): number | null {
    let number = this.#asked.get(url);
    if (number === undefined) this.#asked.set(url, (number = this.numberQuery.askNow(toSurt(url, true))));
    return number;
  }
}
