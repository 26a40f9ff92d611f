import { makeJob, type JobSpec, type TestJob } from './job.js';

export const BROWSERS = ['chromium', 'firefox-esr'];

export const typed = (type, body, headers = {}) => ({
  headers: { 'Content-Type': type, 'Access-Control-Allow-Origin': '*', ...headers },
  body,
});

export const notesOf = (job: TestJob, url: string) => job.crawlLog().find((line) => line.url === url).annotations;

const optionsProperty = (options: string[]) =>
  `<property name="options"><list>${options.map((option) => `<value>${option}</value>`).join('')}</list></property>`;

export const jobWithBrowser = (executable, seeds, settings = {}, options?: string[], more: JobSpec = {}) =>
  makeJob({
    seeds,
    beans: `<bean id="browser" class="org.archive.crawler.processor.BrowserProcessor">${options ? optionsProperty(options) : ''}</bean>`,
    after: { extractorSwf: 'browser' },
    settings: { 'crawlController.workerThreads': 1, 'browser.executable': executable, ...settings },
    ...more,
  });
