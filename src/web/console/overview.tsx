import type { Sample } from '../api-types.js';
import { Chart } from './chart.js';
import { bytes, count, duration } from './formats.js';
import type { TabProps } from './job-page.js';

const STATUS_COLOURS = { 2: '#1a9a6c', 3: '#3576e0', 4: '#d98a0b', 5: '#d8453c' };

const repliesOf = ({ statusCodes }: Sample, digit: string): number =>
  Object.entries(statusCodes).reduce(
    (sum, [code, uris]) => sum + (code.length === 3 && code[0] === digit ? uris : 0),
    0,
  );

export function Overview({ job: { progress, history, jobLog } }: TabProps) {
  const later = history.slice(1);
  const times = later.map(({ time }) => time / 1000);
  const perSecond = (read: (sample: Sample) => number): number[] =>
    later.map((sample, at) => (1000 * (read(sample) - read(history[at]!))) / (sample.time - history[at]!.time));
  const figures = progress && {
    Downloaded: count(progress.succeeded),
    Queued: count(progress.queued),
    Failed: count(progress.failed),
    Size: bytes(progress.bytes),
    'Time crawling': duration(progress.elapsedMs),
    'Busy toes': count(progress.busyToes),
    Alerts: count(progress.alerts),
  };
  return (
    <>
      {figures ? (
        <>
          <dl class="figures">
            {Object.entries(figures).map(([label, value]) => (
              <div class="card">
                <dt>{label}</dt>
                <dd>{value}</dd>
              </div>
            ))}
          </dl>
          <div class="grid">
            <Chart
              title="Rate"
              times={times}
              lines={[{ label: 'URIs a second', colour: '#3576e0', values: perSecond((each) => each.succeeded) }]}
            />
            <Chart
              title="Queue"
              times={times}
              lines={[{ label: 'URIs queued', colour: '#8656d6', values: later.map((each) => each.queued) }]}
            />
            <Chart
              title="Status codes, a second"
              times={times}
              lines={Object.entries(STATUS_COLOURS).map(([digit, colour]) => ({
                label: `${digit}xx`,
                colour,
                values: perSecond((each) => repliesOf(each, digit)),
              }))}
            />
          </div>
        </>
      ) : (
        <p class="quiet">Counts and charts appear once the job is launched.</p>
      )}
      <section class="card">
        <h3>job.log</h3>
        <pre>
          {jobLog.map((line) => (
            <div class={/^\S+ (SEVERE|WARNING)/.test(line) ? 'bad' : undefined}>{line}</div>
          ))}
        </pre>
      </section>
    </>
  );
}
