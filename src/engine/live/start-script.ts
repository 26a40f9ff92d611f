import type { Container } from '../../container/index.js';
import type { Language } from '../../script/index.js';
import { LiveChanges } from './live-changes.js';
import { ScriptThread } from './script-thread.js';

/** Starts an operator's script against a job, launched or not. */
export function startScript(source: string, language: Language, container: Container): ScriptThread {
  const { objects } = container.ofType(LiveChanges)[0]!;
  return new ScriptThread(source, language, async (call) => {
    await objects.launched?.breathe();
    const reply = await objects.callAtLength(call);
    // The call may have made URIs due.
    await objects.launched?.breathe();
    return reply;
  });
}
