import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import type { JobSummary } from '../api-types.js';

export const Fault = ({ text }: { text?: string }) =>
  text ? (
    <p class="fault" role="alert">
      {text}
    </p>
  ) : null;

export const Badge = ({ job }: { job: JobSummary }) => (
  <>
    <span class={`badge ${job.state?.toLowerCase() ?? ''}`}>{job.isProfile ? 'Profile' : job.status}</span>
    {job.isResumable && <span class="badge paused">Resumable</span>}
    {job.isWaitingForDisk && <span class="badge paused">Waiting for the disk</span>}
  </>
);

/** A column whose title starts with `#` holds numbers. */
export function Table<Row>({
  rows,
  columns,
}: {
  rows?: Row[];
  columns: Record<string, (row: Row) => ComponentChildren>;
}) {
  if (!rows?.length) return <p class="quiet">{rows && 'There is nothing to show.'}</p>;
  const entries = Object.entries(columns);
  const classOf = (title: string) => (title.startsWith('#') ? 'number' : undefined);
  return (
    <div class="scroll">
      <table>
        <thead>
          <tr>
            {entries.map(([title]) => (
              <th class={classOf(title)}>{title.replace('#', '')}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr>
              {entries.map(([title, cell]) => (
                <td class={classOf(title)}>{cell(row)}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

export const Field = ({
  label,
  name,
  hint,
  rows,
  required,
}: {
  label: string;
  name: string;
  hint?: string;
  rows?: number;
  required?: boolean;
}) => (
  <label>
    {label}
    {rows ? (
      <textarea name={name} placeholder={hint} rows={rows} required={required} spellcheck={false} />
    ) : (
      <input name={name} placeholder={hint} required={required} spellcheck={false} />
    )}
  </label>
);

interface TaskProps {
  title: string;
  buttons: string[];
  /** `field('button')` is the one that was pressed. What it returns is shown. */
  run(field: (name: string) => string): Promise<ComponentChildren>;
  children?: ComponentChildren;
}

/** A form that shows what became of it. */
export function Task({ title, buttons, run, children }: TaskProps) {
  const [state, setState] = useState<{ isBusy?: boolean; result?: ComponentChildren; error?: string }>({});
  function submit(event: SubmitEvent): void {
    event.preventDefault();
    const data = new FormData(event.currentTarget as HTMLFormElement, event.submitter);
    setState({ isBusy: true });
    run((name) => String(data.get(name) ?? '').trim()).then(
      (result) => setState({ result }),
      ({ message }: Error) => setState({ error: message }),
    );
  }
  return (
    <form class="card" aria-label={title} onSubmit={submit}>
      <h3>{title}</h3>
      {children}
      <div class="row">
        {buttons.map((button) => (
          <button name="button" value={button} disabled={state.isBusy}>
            {button}
          </button>
        ))}
      </div>
      <Fault text={state.error} />
      {state.result && (
        <div class="result" role="status">
          {state.result}
        </div>
      )}
    </form>
  );
}
