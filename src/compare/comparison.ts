// The result of a comparison, which `--json` prints as it is.

export type Side = 'A' | 'B';
export const otherSide = (side: Side): Side => (side === 'A' ? 'B' : 'A');

export type Blame = 'crawlers' | 'site' | 'unclear';

export type FindingKind =
  | 'linkNotFollowed'
  | 'redirect'
  | 'seeds'
  | 'missing'
  | 'outlinks'
  | 'hopPath'
  | 'status'
  | 'content'
  | 'mimeType'
  | 'truncation'
  | 'size'
  | 'digest'
  | 'stored'
  | 'form'
  | 'recordTypes'
  | 'logLine';

/** How a URL differs. `rerouted` is a URL that both crawls have, with another hop path or via. */
export type Effect = 'onlyInA' | 'onlyInB' | 'changed' | 'rerouted';

export interface FieldDifference {
  field: string;
  a: string;
  b: string;
}

/** A place where the crawls part. */
export interface Cause {
  /** The page that differs, or that holds the link. */
  page?: string;
  /** The first URL that differs because of it. */
  link?: string;
  hopPath?: string;
  fields?: FieldDifference[];
  /** The first few, each as its target, hop and context. */
  linksOnlyInA?: string[];
  linksOnlyInB?: string[];
  /** How many URLs differ because of it. */
  urls: number;
}

export interface Finding {
  kind: FindingKind;
  blame: Blame;
  title: string;
  advice: string;
  urls: Record<Effect, number>;
  /** What all the links that were not followed have in common. */
  traits: string[];
  causeCount: number;
  /** The weightiest. */
  causes: Cause[];
  /** A few of the URLs that only one crawl has. */
  examples: string[];
}

export interface SideSummary {
  sources: string[];
  crawlLogs: number;
  warcs: number;
  /** From the first warcinfo record. */
  software?: string;
  urls: number;
  byStatus: Record<string, number>;
  byMimeType: Record<string, number>;
}

export interface Comparison {
  format: 1;
  same: boolean;
  a: SideSummary;
  b: SideSummary;
  /** The fields that both sides' sources hold. */
  compared: string[];
  /** Each URL counts once. */
  urls: Record<Effect | 'same', number>;
  findings: Finding[];
  setAside: {
    /** Both crawls saw the same links to these URLs, and happened to take different ones first. */
    reachedInAnotherOrder: number;
    /** Logged on one side without a reply, where the other side has no log. */
    neverArchived: number;
    /** One crawl logged more replies for these URLs than the other, or without logs stored more. Only the last was compared. */
    visitedUnequally: number;
  };
  warnings: string[];
}

export interface DifferingUrl {
  url: string;
  effect: Effect;
  /** Its place in `findings`, from 1. */
  finding: number;
}
