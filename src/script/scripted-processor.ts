import { bean, type Report } from '../container/index.js';
import { Processor, type CrawlUri, type LifeCycle, type MainContext, type WorkerContext } from '../crawl/index.js';
import { BeanScript, engineNameSetting, isolateThreadsSetting, scriptSourceSetting } from './bean-script.js';

/** Hands each URI to a script. */
@bean('org.archive.modules.ScriptedProcessor')
export class ScriptedProcessor extends Processor implements LifeCycle {
  readonly engineName = engineNameSetting();
  readonly scriptSource = scriptSourceSetting('process(curi)');
  readonly isolateThreads = isolateThreadsSetting();
  readonly script: BeanScript = new BeanScript(this, 'process', 'curi');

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

  protected handle(uri: CrawlUri): void {
    this.script.call(uri);
  }
}
