import { useEffect, useRef, useState } from 'preact/hooks';
import { ask, send } from './engine.js';
import type { TabProps } from './job-page.js';
import { Fault } from './parts.js';

const CHECK_AFTER_MS = 700;

interface Problem {
  file: string;
  line: number;
  message: string;
  remedy?: string;
}

interface Verdict {
  launches: boolean;
  errors: Problem[];
  warnings: Problem[];
}

/** Unsaved text outlives a visit to another tab. */
let draft: string | undefined;
addEventListener('beforeunload', (event) => draft !== undefined && event.preventDefault());

export function ConfigEditor({ job, path }: TabProps) {
  const url = `${path}/jobdir/${encodeURIComponent(job.config)}`;
  const [[text, setText], [verdict, setVerdict], [error, setError]] = [
    useState(draft),
    useState<Verdict>(),
    useState<string>(),
  ];
  const [note, setNote] = useState('');
  const area = useRef<HTMLTextAreaElement>(null);
  const fail = ({ message }: Error): void => setError(message);

  useEffect(() => {
    if (text === undefined) return void load(url).then(setText, fail);
    let isCurrent = true;
    const check = () =>
      ask<Verdict>(`${path}/check`, { draft: text }).then((found) => isCurrent && setVerdict(found), fail);
    const timer = setTimeout(check, CHECK_AFTER_MS);
    return () => ((isCurrent = false), clearTimeout(timer));
  }, [text]);

  async function save(): Promise<void> {
    await send(url, { method: 'PUT', body: text });
    draft = undefined;
    setError(undefined);
    setNote(job.state ? 'Saved. It takes effect after a teardown.' : 'Saved.');
  }
  function goTo(line: number): void {
    const start = text!.split('\n', line - 1).join('\n').length + 1;
    area.current!.setSelectionRange(start, start);
    area.current!.focus({ preventScroll: true });
    document.getElementById(`line-${line}`)?.scrollIntoView({ block: 'center', inline: 'start' });
  }

  if (text === undefined) return <Fault text={error} />;
  const problems = [...(verdict?.errors ?? []), ...(verdict?.warnings ?? [])];
  const isHere = ({ file }: Problem): boolean => file.split(/[/\\]/).at(-1) === job.config;
  const lines = text.split('\n');
  return (
    <section class="card">
      <div class="row">
        <h3>{job.config}</h3>
        <span class="spring" role="status">
          {note} {verdict?.launches && 'The job is ready to run.'}
        </span>
        <button class="main" disabled={draft === undefined} onClick={() => void save().catch(fail)}>
          Save
        </button>
      </div>
      <Fault text={error} />
      {problems.map((problem) => (
        <p class="fault">
          {isHere(problem) ? (
            <button onClick={() => goTo(problem.line)}>Line {problem.line}</button>
          ) : (
            `${problem.file}:${problem.line}`
          )}{' '}
          {problem.message}. {problem.remedy}
        </p>
      ))}
      <div class="editor">
        <pre aria-hidden>
          {lines.map((_, at) => {
            const found = problems.find((problem) => isHere(problem) && problem.line === at + 1);
            return (
              <div id={`line-${at + 1}`} class={found && 'marked'} title={found?.message}>
                {at + 1}
              </div>
            );
          })}
        </pre>
        <textarea
          ref={area}
          aria-label="Config"
          value={text}
          rows={lines.length + 1}
          wrap="off"
          spellcheck={false}
          onInput={(event) => (
            setText((draft = event.currentTarget.value)),
            setNote(''),
            setVerdict((old) => old && { ...old, launches: false })
          )}
        />
      </div>
    </section>
  );
}

/** Saving writes UTF-8, which would spoil a file in another encoding. */
async function load(url: string): Promise<string> {
  const text = await (await send(url)).text();
  const encoding = /^<\?xml[^>]*encoding=["']([^"']+)/.exec(text)?.[1] ?? 'utf-8';
  if (text.includes('\ufffd') || !/^utf-?8$/i.test(encoding))
    throw new Error('This editor takes only UTF-8. Download the config under Files.');
  return text;
}
