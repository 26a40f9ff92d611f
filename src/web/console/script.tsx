import { ask } from './engine.js';
import type { TabProps } from './job-page.js';
import { Field, Task } from './parts.js';

type Result = Partial<Record<'rawOutput' | 'htmlOutput' | 'stackTrace', string>>;

export function Script({ path }: TabProps) {
  async function run(field: (name: string) => string) {
    const form = new URLSearchParams({ engine: field('engine'), script: field('script') });
    const { rawOutput, htmlOutput, stackTrace } = await ask<Result>(`${path}/script`, form);
    // A script may print crawled text, so its HTML stays text too.
    return (
      <pre>
        {[rawOutput, htmlOutput].join('') || (!stackTrace && 'Done.')}
        <div class="bad">{stackTrace}</div>
      </pre>
    );
  }
  return (
    <Task title="Run a script" buttons={['Run']} run={run}>
      <label>
        Language
        <select name="engine">
          {['groovy', 'beanshell', 'js'].map((engine) => (
            <option>{engine}</option>
          ))}
        </select>
      </label>
      <Field label="Script" name="script" hint="rawOut.println frontier.queuedUriCount()" rows={12} required />
    </Task>
  );
}
