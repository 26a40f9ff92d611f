import type { DiskStore } from '../../store/index.js';
import { isLeft, type EarlierCrawl, type KnownUri } from './earlier-crawl.js';
import type { LoginProvinces } from './login-provinces.js';
import { writeAll } from './spill.js';
import { isLoginStep, isSubmission } from './submission.js';

/** No log holds a form's data or the cookies that it gave, so a login is repeated from the page with the form. */
export class EarlierLogins {
  #count = 0;

  constructor(
    private readonly crawl: EarlierCrawl,
    private readonly provinces: LoginProvinces,
    private readonly store: DiskStore,
  ) {}

  /** True for a URI that is part of a login. Its fate depends on the rest of the crawl. */
  holdBack(known: KnownUri): boolean {
    if (!known.hasForm && !isLoginStep(known)) return false;
    this.store.put(`held\t${String(this.#count++).padStart(12, '0')}`, JSON.stringify(known));
    if (isLeft(known)) {
      this.provinces.noteWork(known.href);
      const page = isLoginStep(known) ? this.crawl.formPageOf(known) : undefined;
      if (page) this.#mark('open', page.href);
    }
    return true;
  }

  /** What was held back, without the steps that a repeated login takes again. `isForForm` marks where one starts. */
  async *settle(): AsyncGenerator<{ known: KnownUri; isForForm: boolean }> {
    await writeAll(this.store);
    for await (const [, text] of this.store.entries('held\t')) {
      const known = JSON.parse(text) as KnownUri;
      if (known.hasForm && this.#isRepeated(known)) yield { known, isForForm: true };
      else if (!this.#isTakenAgain(known)) {
        yield { known, isForForm: false };
        continue;
      }
      if (isLoginStep(known)) this.#mark('again', known.href);
      await this.crawl.breathe();
    }
  }

  #isRepeated(page: KnownUri): boolean {
    return this.#has('open', page.href) || this.provinces.hasWork(page);
  }

  #isTakenAgain(known: KnownUri): boolean {
    // A finished redirect stays unseen, so that the new login can follow it.
    if (!isSubmission(known)) return isLoginStep(known) && !isLeft(known) && this.#has('again', known.via);
    const page = this.crawl.formPageOf(known);
    return isLeft(known) || (page !== undefined && this.#isRepeated(page));
  }

  #mark(what: 'open' | 'again', href: string): void {
    this.store.put(`${what}\t${href}`, '');
  }

  #has(what: 'open' | 'again', href: string): boolean {
    return this.store.get(`${what}\t${href}`) !== undefined;
  }
}
