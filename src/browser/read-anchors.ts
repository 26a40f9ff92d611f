import { setTimeout as sleep } from 'node:timers/promises';
import type { Frame, Page } from 'puppeteer-core';

const FRAME_PATIENCE_MS = 5000;

/** Only `href` has the query in the page's charset, but in SVG it is no address. */
const script = (entersShadows: boolean): string => `(() => {
  const roots = [document];
  if (${entersShadows})
    for (const root of roots) for (const { shadowRoot } of root.querySelectorAll('*')) if (shadowRoot?.host) roots.push(shadowRoot);
  return roots
    .flatMap((root) => Array.from(root.querySelectorAll('a[href]')))
    .map((a) => (typeof a.href === 'string' ? a.href : URL.parse?.(a.getAttribute('href'), a.baseURI)?.href));
})()`;

/** Where the anchors of the page and of each frame lead. The page comes first. */
export function readAnchors(tab: Page, entersShadows: boolean): Promise<[frameUrl: string, targets: string[]][]> {
  const main = tab.mainFrame();
  // A lazy frame has no address until it loads.
  const frames = tab.frames().filter((frame) => frame !== main && frame.url() !== '');
  // A frame that hangs or has gone must not cost the page its links.
  const readFrame = (frame: Frame) =>
    Promise.race([targetsIn(frame, entersShadows).catch(() => []), sleep(FRAME_PATIENCE_MS, [], { ref: false })]);
  return Promise.all(
    [main, ...frames].map(async (frame) => [
      frame.url(),
      await (frame === main ? targetsIn(frame, entersShadows) : readFrame(frame)),
    ]),
  );
}

async function targetsIn(frame: Frame, entersShadows: boolean): Promise<string[]> {
  const found: unknown = await frame.evaluate(script(entersShadows));
  // The page's scripts can make the answer anything.
  return [...new Set(Array.isArray(found) ? found.map(String) : [])].filter((url) => /^https?:/.test(url));
}
