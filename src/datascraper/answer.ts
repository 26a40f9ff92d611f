import { escapeHighBytes, type Uri } from '../uri/index.js';
import { readFrame, readPage, type Reading } from './rules/read-document.js';
import type { ThemeRules } from './rules/theme-rules.js';
import type { Task } from './task.js';
import { isPageType, Page, resolveLink } from './tree/page.js';

/** A reply, from the crawl, an archive or a file. */
export interface Reply {
  uri: Uri;
  status: number;
  contentType: string;
  location?: string;
  /** May throw, if the body cannot be decoded. */
  content(): Buffer;
}

/** What came of a task's visit. */
export type Answer = { reading: Reading } | { redirect: string } | { failure: string };

export const redirectOf = ({ uri, status, location }: Reply): Uri | undefined =>
  [301, 302, 303, 307, 308].includes(status) && location
    ? resolveLink(uri, escapeHighBytes(location).trim())
    : undefined;

export const holdsPage = ({ status, contentType }: Reply): boolean =>
  status >= 200 && status < 300 && isPageType(contentType);

const parsed = new WeakMap<Reply, Page>();

/** Does a task's work on a reply. Several tasks share one parse of it. */
export function answerOf(task: Task, theme: ThemeRules, reply: Reply, defaultEncoding: string): Answer {
  const target = redirectOf(reply);
  if (target) return { redirect: target.href };
  if (reply.status < 200 || reply.status >= 300) return { failure: `status ${reply.status}` };
  if (!holdsPage(reply)) return { failure: `its type is ${reply.contentType}` };
  try {
    const fallback = task.kind === 'frame' && task.encoding !== 'utf-8' ? task.encoding : defaultEncoding;
    const page = parsed.get(reply) ?? Page.decode(reply.content(), reply.contentType, reply.uri, fallback);
    parsed.set(reply, page);
    return { reading: task.kind === 'page' ? readPage(theme, page) : readFrame(theme, task.steps, page) };
  } catch (error) {
    return { failure: (error as Error).message };
  }
}
