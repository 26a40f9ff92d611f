import { classNameOf, configure } from '../../src/container/index.js';
import { CrawlUri, LoggerModule, ServerCache } from '../../src/crawl/index.js';
import { scopeBeans } from '../../src/scope/index.js';
import { MemoryStore, State } from '../../src/store/index.js';
import { Uri } from '../../src/uri/index.js';

/** The bean with this simple Java class name. */
export function make(name, settings = {}) {
  const type = scopeBeans.find((candidate) => classNameOf(candidate).endsWith(`.${name}`));
  return configure(new type(), settings);
}

export function link(address, hopPath = '', via = undefined) {
  return new CrawlUri(Uri.parse(address), hopPath, via && Uri.parse(via));
}

/** As much of the main thread's context as scope beans use. */
export function mainContext(store = new MemoryStore(), resumed = false) {
  const messages = [];
  return {
    state: new State(store),
    resumed,
    messages,
    log: (level, message) => messages.push(`${level} ${message}`),
    breathe: async () => {},
  };
}

export function serverCache() {
  const cache = new ServerCache();
  cache.startOnMain(mainContext());
  return cache;
}

export class MemoryLogs extends LoggerModule {
  lines = {};

  sideLog(name) {
    const lines = (this.lines[name] ??= []);
    return { write: (line) => lines.push(line) };
  }
}

export function problemsBeforeLaunch(bean) {
  const problems = [];
  bean.checkBeforeLaunch((message) => problems.push(message));
  return problems;
}
