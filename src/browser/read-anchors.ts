import { setTimeout as sleep } from 'node:timers/promises';
import type { Frame, Page } from 'puppeteer-core';

const FRAME_PATIENCE_MS = 5000;

export interface FrameAnchors {
  /** Where the frame and those around it were loaded from, the innermost first. Empty for the page itself. */
  sources: string[];
  targets: string[];
}

/** Only `href` has the query in the page's charset, but in SVG it is no address. */
const script = (entersShadows: boolean): string => `(() => {
  const roots = [document];
  if (${entersShadows})
    for (const root of roots) for (const { shadowRoot } of root.querySelectorAll('*')) if (shadowRoot?.host) roots.push(shadowRoot);
  return roots
    .flatMap((root) => Array.from(root.querySelectorAll('a[href]')))
    .map((a) => (typeof a.href === 'string' ? a.href : URL.parse?.(a.getAttribute('href'), a.baseURI)?.href));
})()`;

/** A script may have changed the frame's address since. */
const LOADED_FROM = `performance.getEntriesByType('navigation')[0]?.name`;

/** Where the anchors of the page and of each frame lead. The page comes first. */
export async function readAnchors(tab: Page, entersShadows: boolean): Promise<FrameAnchors[]> {
  const main = tab.mainFrame();
  // A lazy frame has no address until it loads.
  const frames = tab.frames().filter((frame) => frame !== main && frame.url() !== '');
  const readFrame = async (frame: Frame) => {
    const [source, targets] = await Promise.all([
      ifInTime(frame.evaluate(LOADED_FROM)),
      ifInTime(targetsIn(frame, entersShadows)),
    ]);
    return [frame, { source: typeof source === 'string' ? source : frame.url(), targets: targets ?? [] }] as const;
  };
  const [own, answers] = await Promise.all([targetsIn(main, entersShadows), Promise.all(frames.map(readFrame))]);
  const read = new Map(answers);
  const sourcesOf = (frame: Frame | null): string[] =>
    frame !== null && read.has(frame) ? [read.get(frame)!.source, ...sourcesOf(frame.parentFrame())] : [];
  return [
    { sources: [], targets: own },
    ...answers.map(([frame, { targets }]) => ({ sources: sourcesOf(frame), targets })),
  ];
}

/** A frame that hangs or has gone must not cost the page its links. */
const ifInTime = <T>(answer: Promise<T>): Promise<T | undefined> =>
  Promise.race([answer.catch(() => undefined), sleep(FRAME_PATIENCE_MS, undefined, { ref: false })]);

async function targetsIn(frame: Frame, entersShadows: boolean): Promise<string[]> {
  const found: unknown = await frame.evaluate(script(entersShadows));
  // The page's scripts can make the answer anything.
  return [...new Set(Array.isArray(found) ? found.map(String) : [])].filter((url) => /^https?:/.test(url));
}
