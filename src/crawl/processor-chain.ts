import { bean, beanOf, classNameOf, listOf, perUri, type Report } from '../container/index.js';
import type { CrawlUri } from './crawl-uri.js';
import { Processor, type Step } from './processor.js';

/** Processors that run in turn on a URI. */
@bean('org.archive.modules.ProcessorChain')
export class ProcessorChain {
  readonly processors = perUri(listOf(beanOf(Processor)), null, 'The processors, in the order that they run.');

  /** Makes no promise unless a processor does. `entering` is told of each processor, and of none while it waits. */
  run(uri: CrawlUri, entering?: (processor: Processor | undefined) => void, from = 0): void | Promise<void> {
    const processors = this.processors.for(uri);
    for (let at = from; at < processors.length;) {
      const processor = processors[at]!;
      entering?.(processor);
      const step = processor.process(uri);
      if (step instanceof Promise) {
        entering?.(undefined);
        return step.then((late) => this.run(uri, entering, next(processors, at, late)));
      }
      at = next(processors, at, step);
    }
  }
}

function next(processors: readonly Processor[], at: number, step: Step): number {
  if (step === undefined) return at + 1;
  if (step === 'finish') return processors.length;
  const target = processors.findIndex((processor, index) => index > at && processor.beanName === step.jumpTo);
  return target < 0 ? processors.length : target;
}

/** Decides whether a discovered URI is queued, and prepares it. A negative status afterwards means no. */
@bean('org.archive.modules.CandidateChain')
export class CandidateChain extends ProcessorChain {
  checkBeforeLaunch(report: Report): void {
    for (const processor of this.processors.base) {
      if (!processor.needsTurn || !processor.enabled.mayBeSet) continue;
      const name = processor.beanName || classNameOf(processor);
      report(
        `${name} cannot run in the candidate chain, which sees links before their turn. Put it in the fetch chain`,
        'processors',
      );
    }
  }

  override run(uri: CrawlUri): void {
    const processors = this.processors.for(uri);
    for (let at = 0; at < processors.length;) {
      const step = processors[at]!.preparesVisit ? undefined : processors[at]!.process(uri);
      if (step instanceof Promise) throw new Error(`${processors[at]!.beanName} cannot run in the candidate chain`);
      at = next(processors, at, step);
    }
  }

  /** Runs what was put off. A listed seed has never been a candidate. */
  prepareVisit(uri: CrawlUri): void | Promise<void> {
    const due = this.processors.for(uri).filter(({ preparesVisit }) => preparesVisit);
    if (due.length === 0 || (uri.isSeed && uri.hopCount === 0)) return;
    return (async () => {
      for (const processor of due) await processor.process(uri);
    })();
  }
}

/** Fetches a URI and finds its links. */
@bean('org.archive.modules.FetchChain')
export class FetchChain extends ProcessorChain {}

/** Stores what was fetched, passes the links on and sets the pause before the queue's next URI. */
@bean('org.archive.modules.DispositionChain')
export class DispositionChain extends ProcessorChain {}
