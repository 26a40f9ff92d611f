import { CrawlUri } from '../../crawl/index.js';
import { FormLoginProcessor } from '../../extract/index.js';
import type { DiskStore } from '../../store/index.js';
import { parseQuietly, asHttp, Uri } from '../../uri/index.js';
import type { Job } from '../load-job.js';
import type { KnownUri } from './earlier-crawl.js';

/** Finds the logins that the rest of a crawl needs. Each serves its `applicableSurtPrefix` or, without one, its host. */
export class LoginProvinces {
  readonly #processors: FormLoginProcessor[];
  /** These come from the config, so they are few. Hosts are not, and lie in the store. */
  readonly #prefixes = new Map<string, { hasWork: boolean }>();
  readonly #prefixLengths = new Set<number>();
  #isInUse = false;

  constructor(
    private readonly job: Job,
    private readonly store: DiskStore,
  ) {
    this.#processors = job.container.ofType(FormLoginProcessor);
  }

  /** Comes before any `noteWork`. */
  addFormPage(page: KnownUri): void {
    for (const prefix of this.#prefixesOf(page)) {
      this.#isInUse = true;
      if (prefix === '') continue;
      this.#prefixes.set(prefix, { hasWork: false });
      this.#prefixLengths.add(prefix.length);
    }
  }

  noteWork(address: string): void {
    const uri = this.#isInUse ? parseQuietly(address) : undefined;
    if (uri === undefined) return;
    this.store.put(hostKey(uri), '');
    for (const length of this.#prefixLengths) {
      const province = this.#prefixes.get(uri.scopeSurt.slice(0, length));
      if (province) province.hasWork = true;
    }
  }

  hasWork(page: KnownUri): boolean {
    return this.#prefixesOf(page).some((prefix) =>
      prefix === ''
        ? this.store.get(hostKey(Uri.trusted(page.href))) !== undefined
        : this.#prefixes.get(prefix)?.hasWork,
    );
  }

  /** One for each processor that would send the page's form. */
  #prefixesOf({ href, hopPath, via }: KnownUri): string[] {
    const page = new CrawlUri(Uri.trusted(href), hopPath, via ? parseQuietly(via) : undefined);
    this.job.sheets.applyTo(page);
    return this.#processors
      .map(({ applicableSurtPrefix }) => applicableSurtPrefix.for(page))
      .filter((prefix) => prefix === '' || page.uri.surt.startsWith(prefix))
      .map(asHttp);
  }
}

/** Cookies go to every scheme and port of a host. */
const hostKey = ({ host }: Uri): string => `busy\t${host}`;
