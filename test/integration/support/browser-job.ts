import { makeJob, type JobSpec, type TestJob } from './job.js';
import { typed as reply } from './site.js';

export const BROWSERS = ['chromium', 'firefox-esr'];

/** A reply that pages of any site may read. */
export const typed = (type, body, headers = {}) =>
  reply(type, body, { 'Access-Control-Allow-Origin': '*', ...headers });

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
