import {
  boolean,
  ConfigFile,
  optional,
  readSource,
  setting,
  string,
  type ReadSource,
  type Report,
  type Setting,
} from '../container/index.js';
import { asOneLine, type CrawlUri, type WorkerContext } from '../crawl/index.js';
import { compileScript, languageNamed } from './compile-script.js';
import type { Script, ScriptInstance } from './environment.js';
import type { JobGateway, JobReference } from './heritrix/job-gateway.js';
import { JobView } from './heritrix/job-view.js';
import { UriLoan } from './heritrix/uri-loan.js';
import { uriSample } from './heritrix/uri-sample.js';
import { unsharedKeysIn } from './heritrix/visit-views.js';
import type { Value } from './java/values.js';
import { standardOutput } from './java/writers.js';
import { ScriptError } from './script-error.js';

/** A warning may name a key that is made of crawled text. */
const MAX_WARNINGS = 20;

const asShortLine = (text: string): string => asOneLine(text.slice(0, 1100));

export const engineNameSetting = (): Setting<string> =>
  setting(string, 'beanshell', 'The language: beanshell, groovy or js.', {
    check: (name) => (languageNamed(name) ? undefined : `"${name}" is not one of beanshell, groovy, js`),
  });

export const scriptSourceSetting = (entry: string): Setting<ReadSource | undefined> =>
  setting(optional(readSource), null, `The script, which defines ${entry}.`, { required: true, keepsSpaces: false });

export const isolateThreadsSetting = (): Setting<boolean> =>
  setting(boolean, true, 'Gives each toe its own global variables. If not, the toes of one worker share them.');

interface ScriptedBean {
  readonly engineName: Setting<string>;
  readonly scriptSource: Setting<ReadSource | undefined>;
  readonly isolateThreads: Setting<boolean>;
}

/** The script of a processor or rule, which has one function that takes a URI. */
export class BeanScript {
  readonly #instances = new Map<number, ScriptInstance>();
  #script: Script | undefined = undefined;
  #log: WorkerContext['log'] | undefined = undefined;
  #job: { view: JobView; self: () => JobReference } | undefined = undefined;
  #loan: UriLoan | undefined = undefined;
  #source = '';
  readonly #warnings = new Set<string>();
  readonly #warnOnce = (message: string): void => {
    if (this.#warnings.has(message) || this.#warnings.size >= MAX_WARNINGS) return;
    this.#warnings.add(message);
    this.#log?.('WARNING', `In the script in ${this.#place()}, ${asShortLine(message)}`);
  };

  constructor(
    private readonly bean: ScriptedBean,
    private readonly entry: string,
    /** The global variable that also holds the URI. */
    private readonly uriVariable: string,
  ) {}

  connect(gateway: JobGateway, self: () => JobReference): void {
    this.#job = { view: new JobView(gateway), self };
  }

  /** Loading a config reads no other file, so a script in a file is checked before the launch. */
  check(report: Report, mayReadFile: boolean): void {
    const source = this.bean.scriptSource.value;
    const isFile = source instanceof ConfigFile;
    if (isFile !== mayReadFile) return;
    if (source === undefined)
      return this.bean.scriptSource.isSet ? report('the script is empty', 'scriptSource') : undefined;
    if (isFile && !source.exists) return report(`the script ${source.describe()} does not exist`, 'scriptSource');
    try {
      this.#compiled();
    } catch (error) {
      if (!(error instanceof ScriptError)) throw error;
      report(`${isFile ? source.describe() : 'scriptSource'}: ${error.message}`, 'scriptSource');
    }
  }

  start(context: Pick<WorkerContext, 'log'> & { index?: number }): void {
    this.#log = (level, message) => context.log(level, message);
    // Reading the file again on main puts a copy into the launch folder.
    this.#script = undefined;
    this.#compiled();
    if (context.index === undefined)
      for (const key of unsharedKeysIn(this.#source))
        this.#warnOnce(`the data "${key}" is neither set nor read by any bean`);
    if (context.index !== 1 || this.bean.isolateThreads.value) return;
    const remedy = 'Set crawlController.workerThreads to 1 if the whole crawl must share them.';
    context.log('WARNING', `Each worker has its own global variables for the script in ${this.#place()}. ${remedy}`);
  }

  /** As in Heritrix, a script that fails raises an alert, and the URI goes on. The result is then undefined. */
  call(uri: CrawlUri): Value {
    const loan = (this.#loan = new UriLoan(uri, this.#warnOnce));
    if (this.#job) this.#job.view.overlay = uri.overlay;
    try {
      try {
        return this.#instanceFor(uri).call(this.entry, [loan.object]);
      } finally {
        loan.settle();
      }
    } catch (error) {
      this.#complain('WARNING', error, ` on ${uri.uri.href}`);
      return undefined;
    } finally {
      this.#loan = undefined;
    }
  }

  #compiled(): Script {
    const { engineName, scriptSource } = this.bean;
    return (this.#script ??= compileScript(
      (this.#source = [...scriptSource.value!.lines()].join('\n')),
      languageNamed(engineName.value)!,
      {
        entry: this.entry,
        linking: ({ functions }) => ({ samples: uriSample(functions.get(this.entry)?.parameters[0]?.name ?? '') }),
      },
    ));
  }

  #instanceFor(uri: CrawlUri): ScriptInstance {
    const visited = uri.source ?? uri;
    const toe = this.bean.isolateThreads.value && visited.isVisited ? visited.visit.toe : 0;
    let instance = this.#instances.get(toe);
    if (instance) return instance;
    instance = this.#compiled().instantiate({ variable: (name) => this.#variable(name), console: standardOutput });
    this.#instances.set(toe, instance);
    try {
      instance.run();
    } catch (error) {
      this.#complain('SEVERE', error, '');
    }
    return instance;
  }

  #variable(name: string): Value {
    if (name === this.uriVariable) return this.#loan?.object ?? null;
    if (name === 'self') return this.#job?.view.valueOf(this.#job.self());
    return name === 'context' || name === 'appCtx' ? this.#job?.view.context : undefined;
  }

  #place(): string {
    const { value, origin } = this.bean.scriptSource;
    return value instanceof ConfigFile || !origin ? value!.describe() : `${origin.file}:${origin.line}`;
  }

  #complain(level: 'WARNING' | 'SEVERE', error: unknown, occasion: string): void {
    const { name, message } = ScriptError.from(error);
    const cause = asShortLine(`${message.slice(0, 1000)} (${name})`);
    this.#log?.(level, `The script in ${this.#place()} failed${occasion}: ${cause}`);
  }
}
