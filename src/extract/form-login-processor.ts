import { autowired, bean, perUri, string } from '../container/index.js';
import {
  Directive,
  Effect,
  Hop,
  LoggerModule,
  Processor,
  Query,
  setFormSubmission,
  WARC_RESPONSE_HEADERS,
  type CrawlUri,
  type LifeCycle,
  type MainContext,
} from '../crawl/index.js';
import type { Table } from '../store/index.js';
import { Uri, UriError } from '../uri/index.js';
import { HTML_FORMS, type HtmlForm } from './forms/html-form.js';

const STATUS_HEADER = 'WARC-Simple-Form-Province-Status';

type Tally = [attempts: number, seen: number];

/**
 * Posts the first login form that `ExtractorHTMLForms` finds in a province: the applicable prefix or, without one, each
 * site. The cookies of the reply then open the rest.
 */
@bean('org.archive.modules.forms.FormLoginProcessor')
export class FormLoginProcessor extends Processor implements LifeCycle {
  override readonly preparesVisit = true;
  readonly applicableSurtPrefix = perUri(string, '', 'Where the login is tried. If empty, it is sent to every site.');
  readonly loginUsername = perUri(string, '', 'The user name. Nothing is done without one.');
  readonly loginPassword = perUri(string, '', 'The password. It is archived in the request record.');
  readonly loggerModule = autowired(LoggerModule, "Where a form's unusable action is logged.");

  /** A province's tally before this page. A page that has a login form names itself, and so claims the one attempt. */
  readonly tally = new Query<[province: string, loginPage: string | undefined], Tally>(([province, loginPage]) => {
    const seen = this.#formsSeen.get(province) ?? 0;
    if (this.#attempted.get(province)) return [1, seen];
    // The same page asks again if its worker was lost.
    const claimant = this.#claims.get(province) ?? loginPage;
    if (claimant !== loginPage) return [1, seen + 1];
    if (loginPage !== undefined) this.#claims.set(province, loginPage);
    return [0, seen];
  });
  /** Saved only with the page's links, so that a crash cannot lose the one attempt. */
  readonly countForm = new Effect<[province: string, isAttempt: boolean]>(([province, isAttempt]) => {
    this.#formsSeen.put(province, (this.#formsSeen.get(province) ?? 0) + 1);
    if (!isAttempt) return;
    this.#attempted.put(province, true);
    this.#claims.delete(province);
  });

  #formsSeen!: Table<number>;
  #attempted!: Table<boolean>;
  readonly #claims = new Map<string, string>();

  startOnMain(main: MainContext): void {
    const name = this.beanName || this.countForm.name;
    this.#formsSeen = main.state.table(`login-forms ${name}`);
    this.#attempted = main.state.table(`login-attempts ${name}`);
  }

  protected override appliesTo(uri: CrawlUri): boolean {
    return this.loginUsername.for(uri) !== '';
  }

  protected async handle(uri: CrawlUri): Promise<void> {
    const prefix = this.applicableSurtPrefix.for(uri);
    if (!uri.uri.scheme.startsWith('http') || !uri.uri.surt.startsWith(prefix)) return;
    const { visit } = uri;
    const province = prefix.trim() === '' ? Uri.resolve(uri.uri, '/').surt : prefix;
    const form = visit.get(HTML_FORMS)?.find(({ isLogin }) => isLogin);
    const [attempts, seen] = await this.tally.ask([province, form && uri.uri.href]);
    const headers = visit.get(WARC_RESPONSE_HEADERS) ?? [];
    visit.set(WARC_RESPONSE_HEADERS, [...headers, [STATUS_HEADER, `${attempts},${seen},${province}`]]);
    if (form === undefined) return;
    this.countForm.emit(uri, [province, attempts === 0]);
    if (attempts === 0) this.#submit(uri, form);
    else visit.annotate(`nosubmit:${attempts},${seen + 1},${province}`);
  }

  #submit(uri: CrawlUri, form: HtmlForm): void {
    const { action, enctype } = form;
    try {
      const link = uri.createLink(Uri.resolve(uri.base, action ?? uri.uri.href), 'form/@action', Hop.Submit);
      setFormSubmission(link, {
        enctype,
        fields: form.filledIn(this.loginUsername.for(uri), this.loginPassword.for(uri)),
      });
      link.directive = Directive.High;
      link.forceFetch = true;
      uri.visit.outlinks.add(link);
      uri.visit.annotate(`submit:${action ?? 'null'}`);
    } catch (error) {
      if (!(error instanceof UriError)) throw error;
      this.loggerModule.value.uriError(error.message, uri.uri, action ?? '');
    }
  }
}
