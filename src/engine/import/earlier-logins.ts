import { Hop } from '../../crawl/index.js';
import { isLeft, type KnownUri } from './earlier-crawl.js';

/** A form's submission and the redirects that follow it, any of which may set the cookies. */
const LOGIN_STEP = /SR*$/;

/** No log holds a form's data or the cookies that it gave, so a login is repeated from the page with the form. */
export class EarlierLogins {
  readonly #held: KnownUri[] = [];

  constructor(private readonly formPages: ReadonlySet<string>) {}

  /** True for a URI that is part of a login. Its fate depends on the rest of the crawl. */
  holdBack(known: KnownUri): boolean {
    const isPart = LOGIN_STEP.test(known.hopPath) || this.formPages.has(known.href);
    if (isPart) this.#held.push(known);
    return isPart;
  }

  /** The pages to fetch for their forms, and the URIs to carry over like any other. */
  settle(crawl: { logsIn: boolean; hasMore: boolean }): { formPages: KnownUri[]; rest: KnownUri[] } {
    const isSubmission = ({ hopPath }: KnownUri): boolean => hopPath.endsWith(Hop.Submit);
    // What a submission led to is unknown unless the recovery log has finished it.
    const isOpen = (known: KnownUri): boolean =>
      isLeft(known) || (isSubmission(known) && known.logged > known.journalled && known.disposition === 'succeeded');
    const repeatsAll = crawl.logsIn && (crawl.hasMore || this.#held.some(isOpen));
    const repeated = this.#held.filter((known) => isSubmission(known) && (repeatsAll || isOpen(known)));
    const pages = new Set(repeated.map(({ via }) => via));
    const steps = new Set(repeated.map(({ href }) => href));

    const [formPages, rest]: [KnownUri[], KnownUri[]] = [[], []];
    for (const known of this.#held) {
      if (isSubmission(known)) {
        if (!repeatsAll && !isOpen(known)) rest.push(known);
      } else if (pages.has(known.href)) formPages.push(known);
      // A finished redirect stays unseen, so that the new login can follow it.
      else if (LOGIN_STEP.test(known.hopPath) && steps.has(known.via) && !isLeft(known)) steps.add(known.href);
      else rest.push(known);
    }
    return { formPages, rest };
  }
}
