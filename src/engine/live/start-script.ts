import type { Language } from '../../script/index.js';
import type { EngineContext } from '../engine-context.js';
import { LiveChanges } from './live-changes.js';
import { ScriptThread } from './script-thread.js';

/** Starts an operator's script against a launched job. */
export function startScript(source: string, language: Language, main: EngineContext): ScriptThread {
  const { objects } = main.crawl.container.ofType(LiveChanges)[0]!;
  return new ScriptThread(source, language, async (call) => {
    await main.breathe();
    const reply = await objects.callAtLength(call);
    // The call may have made URIs due.
    await main.breathe();
    return reply;
  });
}
