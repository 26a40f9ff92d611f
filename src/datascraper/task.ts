// These are stored with queued URIs and in the launch's state: add to them, but change nothing.
import type { UriData } from '../crawl/index.js';
import type { WantedFrame } from './rules/read-document.js';

/** One page to be scraped with one theme. */
export interface PageTask {
  kind: 'page';
  theme: string;
  /** What led to it: the theme's rule, a new-thread clue, or an in-thread clue. */
  reason: 'rule' | 'clue' | 'thread';
  /** 0 until a page that a rule chose has been read. */
  clueId: number;
  fullpath: string;
  precedence: string[];
  /** Its place in its thread, from 1. */
  position: number;
  redirects: number;
}

/** One frame that a page waits for. */
export interface FrameTask extends WantedFrame {
  kind: 'frame';
  theme: string;
  /** The key of the waiting page, and this request's number there. */
  page: string;
  request: number;
  redirects: number;
}

export type Task = PageTask | FrameTask;

export const taskByRule = (theme: string, fullpath: string): PageTask => ({
  kind: 'page',
  theme,
  reason: 'rule',
  clueId: 0,
  fullpath,
  precedence: [],
  position: 1,
  redirects: 0,
});

/** A fetched URI, as far as further ones are made from it. */
export interface Place {
  url: string;
  hopPath: string;
  inherited?: UriData;
}
