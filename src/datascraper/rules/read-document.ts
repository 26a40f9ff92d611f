import { bucketXml } from '../results/result-xml.js';
import { Page } from '../tree/page.js';
import type { Finding, RuleStep, ThemeRules } from './theme-rules.js';

/** By the id of the step. */
export type Findings = Record<string, Finding>;

/** A frame that must be fetched before some steps can run. */
export interface WantedFrame {
  url: string;
  /** The ids of the steps, and how many of their frames lie behind them once this one is there. */
  steps: [id: string, depth: number][];
  /** Its parent's, for a frame that declares none. */
  encoding: string;
}

/** What one page or frame gave. */
export interface Reading {
  findings: Findings;
  frames: WantedFrame[];
  warnings: string[];
}

export const stepId = (middle: string, index: number): string => `${middle}/${index}`;

function stepOf(theme: ThemeRules, id: string): RuleStep | undefined {
  const cut = id.lastIndexOf('/');
  return theme.schemas.find(({ middle }) => middle === id.slice(0, cut))?.steps[Number(id.slice(cut + 1))];
}

/** Runs a theme on a page, as far as that goes without fetching. */
export function readPage(theme: ThemeRules, page: Page): Reading {
  const reading: Reading = { findings: {}, frames: [], warnings: [] };
  for (const { middle, steps } of theme.schemas) {
    const ids = [...steps.keys()].map((index) => stepId(middle, index));
    const ownTests = ids.filter((_, index) => steps[index]!.isTest && steps[index]!.frames.length === 0);
    for (const id of ownTests) runStep(theme, id, 0, page, reading);
    if (ownTests.some((id) => reading.findings[id]!.misfit !== undefined)) continue;
    for (const id of ids) if (!ownTests.includes(id)) runStep(theme, id, 0, page, reading);
    // Only a test in a frame could still send the page on to the next schema.
    if (!steps.some(({ isTest, frames }) => isTest && frames.length > 0)) break;
  }
  return reading;
}

export function readFrame(theme: ThemeRules, steps: WantedFrame['steps'], frame: Page): Reading {
  const reading: Reading = { findings: {}, frames: [], warnings: [] };
  for (const [id, depth] of steps) runStep(theme, id, depth, frame, reading);
  return reading;
}

/** What stands in for a frame that could not be had. Its tests count as passed. */
export function failedFrame(theme: ThemeRules, { url, steps }: WantedFrame, cause: string): Reading {
  const findings = Object.fromEntries(steps.map(([id]) => [id, emptyFinding(stepOf(theme, id), url)]));
  return { findings, frames: [], warnings: [`the frame ${url} gave nothing: ${cause}`] };
}

const emptyFinding = (step: RuleStep | undefined, uri: string): Finding => ({
  buckets: step?.bucketNames?.map((name) => ({ name, uri, xml: bucketXml(name, []) })),
});

function runStep(theme: ThemeRules, id: string, depth: number, page: Page, reading: Reading): void {
  const step = stepOf(theme, id);
  // The theme may have been edited while the frame was queued.
  if (step === undefined) return;
  const selector = step.frames[depth];
  if (selector === undefined) return void (reading.findings[id] = step.run(page));

  const [frame] = selector.nodes(page.root);
  const inline = frame?.getAttribute('srcdoc');
  if (inline !== undefined) return runStep(theme, id, depth + 1, new Page(inline, page.base, page.encoding), reading);
  const source = frame?.isElement ? (frame.getAttribute('src') ?? frame.getAttribute('data')) : frame?.text;
  const url = source?.trim() ? page.resolve(source)?.href : undefined;
  if (url !== undefined) {
    const known = reading.frames.find((other) => other.url === url);
    if (known) known.steps.push([id, depth + 1]);
    else reading.frames.push({ url, steps: [[id, depth + 1]], encoding: page.encoding });
  } else if (step.isTest) {
    reading.findings[id] = { misfit: selector.source };
  } else {
    reading.findings[id] = emptyFinding(step, page.base.href);
    const warning = `${selector.source} finds no frame with a usable address`;
    if (!reading.warnings.includes(warning)) reading.warnings.push(warning);
  }
}
