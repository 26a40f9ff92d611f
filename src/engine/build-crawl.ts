import { join } from 'node:path';
import { buildContainer, ConfigError, type ConfigModel, type Container, type Registry } from '../container/index.js';
import { CrawlController, Improvements, SheetManager, type Frontier, type LifeCycle } from '../crawl/index.js';
import { ImprovementSteps } from '../improve/index.js';
import { CaptureIndex } from '../write/index.js';
import { builtInRegistry } from './built-in-beans.js';
import { Blocks } from './live/blocks.js';
import { LiveChanges } from './live/live-changes.js';
import type { Trial } from './trial/trial.js';

const IMPLICIT = {
  improvements: Improvements,
  improvementSteps: ImprovementSteps,
  captureIndex: CaptureIndex,
  liveBlocks: Blocks,
  liveChanges: LiveChanges,
};

/** One thread's beans, with the ones that the engine works with at hand. */
export interface Crawl {
  container: Container;
  beans: readonly LifeCycle[];
  controller: CrawlController;
  frontier: Frontier;
  sheets: SheetManager;
  steps: ImprovementSteps;
  blocks: Blocks;
}

export function buildCrawl(model: ConfigModel, registry: Registry = builtInRegistry(), trial?: Trial): Crawl {
  const container = buildContainer(model, registry, { implicit: IMPLICIT });
  if (trial) {
    const work = join(trial.scratch, 'job');
    container.confineOutputs({ work, result: trial.kind === 'replay' ? '${launchId}' : work });
  }
  container.ofType(LiveChanges)[0]!.attach(container);
  const [controller, second] = container.ofType(CrawlController);
  if (controller === undefined || second !== undefined) {
    const origin = second === undefined ? { file: model.file, line: 0 } : container.originOf(second);
    const message = 'a job needs exactly one bean of class org.archive.crawler.framework.CrawlController';
    throw new ConfigError([{ ...origin, message, remedy: 'Start from a profile: inheritrix new NAME.' }]);
  }
  const [sheets] = container.ofType(SheetManager);
  return {
    container,
    beans: container.beans,
    controller,
    frontier: controller.frontier.value,
    sheets: sheets!,
    blocks: container.ofType(Blocks)[0]!,
    steps: container.ofType(ImprovementSteps)[0]!,
  };
}
