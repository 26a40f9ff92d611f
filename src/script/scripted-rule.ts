import { bean, type Report } from '../container/index.js';
import {
  DecideRule,
  type CrawlUri,
  type Decision,
  type LifeCycle,
  type MainContext,
  type WorkerContext,
} from '../crawl/index.js';
import { BeanScript, engineNameSetting, isolateThreadsSetting, scriptSourceSetting } from './bean-script.js';
import { enumConstant, typeNameOf } from './java/values.js';
import { ScriptError } from './script-error.js';

/** Lets a script decide. */
@bean('org.archive.modules.deciderules.ScriptedDecideRule')
export class ScriptedRule extends DecideRule implements LifeCycle {
  readonly engineName = engineNameSetting();
  readonly scriptSource = scriptSourceSetting('decisionFor(curi)');
  readonly isolateThreads = isolateThreadsSetting();
  readonly script: BeanScript = new BeanScript(this, 'decisionFor', 'object');

  validate(report: Report): void {
    this.script.check(report, false);
  }

  checkBeforeLaunch(report: Report): void {
    this.script.check(report, true);
  }

  startOnMain(main: MainContext): void {
    this.script.start(main);
  }

  startOnWorker(worker: WorkerContext): void {
    this.script.start(worker);
  }

  protected judge(uri: CrawlUri): Decision {
    const result = this.script.call(uri);
    if (result === undefined || result === null) return 'NONE';
    if (enumConstant.is(result) && /^(ACCEPT|REJECT|NONE)$/.test(result.self)) return result.self as Decision;
    throw new ScriptError(
      'java.lang.ClassCastException',
      `decisionFor gave a ${typeNameOf(result)}, not a DecideResult`,
    );
  }
}
