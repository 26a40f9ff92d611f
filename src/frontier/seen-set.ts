import { anyValue, bean, ignored, int, optional, resultPath, setting } from '../container/index.js';
import { unusedStateModule, type LifeCycle, type MainContext, type OutputFile } from '../crawl/index.js';
import type { KeyValueStore } from '../store/index.js';

const ONE_SET = 'Every filter class names the same exact set, which needs no tuning.';

/** Remembers the canonical form of every URI that was queued. It stores the forms themselves, so none is ever mistaken for another. */
@bean(
  'org.archive.crawler.util.BdbUriUniqFilter',
  'org.archive.crawler.util.BloomUriUniqFilter',
  'org.archive.crawler.util.DiskFPMergeUriUniqFilter',
  'org.archive.crawler.util.FPUriUniqFilter',
  'org.archive.crawler.util.MemFPMergeUriUniqFilter',
  'org.archive.crawler.util.MemUriUniqFilter',
)
export class SeenSet implements LifeCycle {
  /** DiskFPMergeUriUniqFilter's one argument is its scratchDir, which means as little. */
  static readonly constructorArgs = ['fpset'];
  readonly profileLog = setting(
    optional(resultPath),
    null,
    'A file that gets a line for every URI offered to the set.',
  );
  readonly bdbModule = unusedStateModule();
  readonly bloomFilter = ignored(optional(anyValue), null, ONE_SET);
  readonly fpset = ignored(optional(anyValue), null, ONE_SET);
  readonly scratchDir = ignored(optional(anyValue), null, ONE_SET);
  readonly maxPending = ignored(int, 10_000, ONE_SET);

  #store!: KeyValueStore;
  #prefix = '';
  #log: OutputFile | undefined;

  get ignoresRepeats(): boolean {
    return this.profileLog.value === undefined;
  }

  startOnMain({ state, files }: MainContext): void {
    this.#store = state.store;
    this.#prefix = state.reserve('s');
    this.#log = this.profileLog.value && files.open(this.profileLog.value.resolve());
  }

  has(canonical: string): boolean {
    return this.#store.get(this.#prefix + canonical) !== undefined;
  }

  /** True if the form is new. */
  add(canonical: string): boolean {
    this.#log?.append(`${canonical}\n`);
    return this.remember(this.#prefix + canonical);
  }

  protected remember(key: string): boolean {
    if (this.#store.get(key) !== undefined) return false;
    this.#store.put(key, '');
    return true;
  }
}
