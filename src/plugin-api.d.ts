// All that a plug-in may rely on. It can grow but never shrink, so it is written by hand and shows far less than the
// classes behind it have. docs/plugins.md explains it.

// Beans and their settings

/** Gives a class the Java class name by which a config asks for it. Use it as a decorator, or call its result. */
export function bean(className: string): (target: abstract new () => object, context?: ClassDecoratorContext) => void;

/** How a value in a config becomes the value in use. */
export interface ValueType<T> {
  readonly name: string;
  /** Throws an error that says what is wrong. */
  convert(raw: unknown): T;
}

/** A value as a config would give it, or a function that makes a bean. */
export type Default = string | number | boolean | null | object;

export interface SettingOptions<T> {
  readonly required?: boolean;
  readonly min?: number;
  readonly max?: number;
  /** Says what is wrong with a configured value. */
  readonly check?: (value: T) => string | undefined;
}

export interface Setting<T> {
  readonly value: T;
}

export interface PerUri<T> {
  /** The value for this URI, with its sheets applied. */
  for(uri: CrawlUri): T;
  /** The value where no sheet applies. */
  readonly base: T;
}

/** A property with one value for the whole crawl. It takes the name of the field that holds it. */
export function setting<T>(type: ValueType<T>, initial: Default, doc: string, options?: SettingOptions<T>): Setting<T>;
/** A property that a sheet may change for some URIs. */
export function perUri<T>(type: ValueType<T>, initial: Default, doc: string, options?: SettingOptions<T>): PerUri<T>;
/** A property of the Java class that has no meaning here. A config that sets it gets a note with the reason. */
export function ignored<T>(type: ValueType<T>, initial: Default, reason: string): Setting<T>;
/** A property of which only the default works. Any other value stops the job with the remedy. */
export function unsupported<T>(type: ValueType<T>, initial: Default, remedy: string): Setting<T>;

export const string: ValueType<string>;
export const boolean: ValueType<boolean>;
export const int: ValueType<number>;
export const long: ValueType<number>;
export const double: ValueType<number>;
/** A regular expression in Java's syntax. */
export const pattern: ValueType<Pattern>;
/** A file or folder, relative to the job folder. */
export const path: ValueType<{ resolve(): string }>;
export function enumOf<const Names extends readonly string[]>(...names: Names): ValueType<Names[number]>;
export function optional<T>(type: ValueType<T>): ValueType<T | undefined>;
export function listOf<T>(element: ValueType<T>): ValueType<T[]>;
export function mapOf<T>(value: ValueType<T>): ValueType<Map<string, T>>;
/** Another bean, given by reference or defined in place. */
export function beanOf<T>(type: abstract new () => T): ValueType<T>;

export interface Pattern {
  /** Whether the whole text matches. */
  matches(text: string): boolean;
  /** Whether any part does. */
  find(text: string): boolean;
  replaceAll(text: string, replacement: string): string;
}

// URIs

/** An address in the form that is fetched. */
export interface Uri {
  readonly href: string;
  readonly scheme: string;
  readonly host: string | undefined;
  /** -1 if the address names none. */
  readonly port: number;
  readonly path: string;
  readonly query: string | undefined;
}

/** Repairs an absolute address as the crawler does. Undefined if it is unusable. */
export function parseUri(text: string): Uri | undefined;

/** `example.co.uk` for `www.example.co.uk`. Undefined for an IP address, a public suffix, or an unknown top-level domain. */
export function registeredDomainOf(host: string): string | undefined;

/** An address with its place in the crawl. */
export interface CrawlUri {
  readonly uri: Uri;
  /** Where it was found. */
  readonly via: Uri | undefined;
  /** Such as `a/@href`. */
  readonly viaContext: string;
  /** Such as `LLE`. */
  readonly hopPath: string;
  readonly isSeed: boolean;
  readonly isPrerequisite: boolean;
  /** The line of the seed that it was reached from, if `sourceTagSeeds` is set. */
  readonly sourceTag: string | undefined;
  /** As in crawl.log. In the candidate chain, a negative one keeps the URI from being queued. */
  status: number;
  readonly isSuccess: boolean;
  readonly visit: Visit;
}

/** One attempt to fetch a URI. */
export interface Visit {
  /** The whole Content-Type header, or `unknown`. */
  readonly contentType: string;
  /** Bytes recorded, the head included; negative if unknown. */
  readonly contentSize: number;
  /** Such as `sha1:BASE32`. */
  readonly digest: string | undefined;
  /** On workers only. */
  readonly serverAddress: string | undefined;
  /** By lower-case name. On workers only. */
  readonly responseHeaders: ReadonlyMap<string, string> | undefined;
  /** On workers only. */
  readonly recording: Recording | undefined;
  /** Set if the writer is to write a revisit record. */
  readonly revisit: object | undefined;
  readonly annotations: readonly string[];
  /** Adds to the annotations in crawl.log. */
  annotate(note: string): void;
  /** Adds to the JSON column of crawl.log. */
  addExtraInfo(name: string, value: unknown): void;
}

/** The body of a reply, without chunking and compression, up to 32 MiB. */
export interface Recording {
  content(): Uint8Array;
  text(): string;
}

// Threads

export type Report = (message: string, settingName?: string) => void;

/** Hooks that any bean may have. Every bean is built on the main thread, and again on each worker. */
export interface LifeCycle {
  /** Reports settings that do not go together. The config then does not load. */
  validate?(report: Report): void;
  /** Reports what would spoil a launch, such as a missing file. `inheritrix check` calls it, so it must not write. */
  checkBeforeLaunch?(report: Report): void;
  startOnMain?(main: MainContext): void | Promise<void>;
  /** After the last URI, and before the reports are written. */
  beforeStopOnMain?(): void | Promise<void>;
  stopOnMain?(): void | Promise<void>;
  startOnWorker?(worker: WorkerContext): void | Promise<void>;
  stopOnWorker?(): void | Promise<void>;
}

export interface WorkerContext {
  /** Adds a line to job.log. A warning or worse is also an alert. */
  log(level: 'INFO' | 'WARNING' | 'SEVERE', message: string): void;
}

export interface MainContext extends WorkerContext {
  readonly launchId: string;
  readonly jobDir: string;
  /** True if this process continues an unfinished launch. */
  readonly resumed: boolean;
  /** Tables of JSON values that survive a crash. A name may be opened once. */
  readonly state: { table<T>(name: string): Table<T> };
  /** Files that grow. After a crash, each is cut back to the URIs that were finished. A relative path starts at the job. */
  readonly files: { open(path: string): OutputFile };
}

export interface Table<T> {
  get(key: string): T | undefined;
  put(key: string, value: T): void;
  delete(key: string): void;
  /** In the order of the keys. */
  entries(): AsyncIterable<[key: string, value: T]>;
}

export interface OutputFile {
  append(data: string | Uint8Array): void;
}

/** Keep it in a public field. Add to it on any thread; on main, `value` is the total. It survives a crash. */
export class Counter {
  readonly value: number;
  add(amount?: number): void;
}

/**
 * Takes a value from a worker to main. Keep it in a public field. What the handler writes to tables and files is
 * committed together with the URI, or for a link with its page, so it happens exactly once. If the handler throws, that
 * URI gets status -5.
 */
export class Effect<T> {
  constructor(handler: (payload: T, uri: CrawlUri) => void);
  /** The payload must survive `structuredClone`. Of a link, the handler gets no status and no sheets. On main it does nothing. */
  emit(uri: CrawlUri, payload: T): void;
}

// Kinds of bean

/** Nothing goes on to the next processor, `finish` skips the rest of the chain, and `jumpTo` names a later bean, or else skips all. */
export type Step = void | 'finish' | { jumpTo: string };

/** One stage of a chain. It runs on the workers. In the candidate chain it must be synchronous. */
export abstract class Processor {
  readonly enabled: PerUri<boolean>;
  /** The bean's id in the config. */
  readonly beanName: string;
  /** The URIs that reached `handle`. */
  readonly urisProcessed: Counter;
  /** Its paragraph in the processors report. Called on main. */
  report(): string;
  protected appliesTo(uri: CrawlUri): boolean;
  protected abstract handle(uri: CrawlUri): Step | Promise<Step>;
}

export type Decision = 'ACCEPT' | 'REJECT' | 'NONE';

/** Accepts a URI, rejects it, or has no opinion. It runs for every link. */
export abstract class DecideRule {
  decide(uri: CrawlUri): Decision;
  protected abstract judge(uri: CrawlUri): Decision;
}

/** Gives its `decision` where a condition holds. */
export abstract class PredicatedRule extends DecideRule {
  protected judge(uri: CrawlUri): Decision;
  protected abstract holds(uri: CrawlUri): boolean;
}

export interface Links {
  /** For the processors report. The extractor counts. */
  found: number;
  /** Adds a link, which may be relative, with its letter for the hop path. Returns false if it is unusable. */
  add(text: string, context: string, hop: 'L' | 'E' | 'X' | 'I'): boolean;
}

/** Finds links in the body of a reply. */
export abstract class ContentExtractor extends Processor {
  readonly linksFound: Counter;
  protected handle(uri: CrawlUri): Step | Promise<Step>;
  protected abstract understands(uri: CrawlUri, recording: Recording): boolean;
  /** Returns true if later extractors need not look at the body. */
  protected abstract read(uri: CrawlUri, recording: Recording, links: Links): boolean;
}

/** The `lookup` of an ExternalGeoLocationDecideRule. */
export abstract class GeoLookup {
  /** The country code of an IP address. */
  abstract lookup(address: string): string | undefined;
}

/** Names the queue of each URI. */
export abstract class QueuePolicy {
  abstract queueKeyOf(uri: CrawlUri): string;
}

/** A capture that an earlier crawl has stored. */
export interface Capture {
  readonly url: string;
  /** As in its WARC-Date. */
  readonly date: string;
  readonly digest: string | undefined;
  readonly recordId?: string;
  /** True for an imported revisit record, which holds no content. */
  readonly isRevisit?: boolean;
}

/** A processor that reads the job's history, which `inheritrix import` and the recrawl beans fill. */
export abstract class HistoryProcessor extends Processor {
  /** A subclass that overrides it must await this one. */
  startOnMain(main: MainContext): Promise<void>;
  /** The captures of this address, newest first, and the first capture of this content under any address. */
  protected historyOf(uri: CrawlUri): Promise<{ ofAddress: Capture[]; ofContent: Capture | undefined }>;
  /** Makes a later WARC writer write a revisit record in place of the content. */
  protected markAsRevisit(uri: CrawlUri, original: Capture): void;
}

// Built-in beans to extend

/** Any built-in class, by its Java name. Only its properties and the members of its kind are promised. */
export function builtIn(className: string): new () => object;
export function builtIn(className: string, kind: typeof DecideRule): typeof BuiltInRule;
export function builtIn(className: string, kind: typeof Processor): typeof BuiltInProcessor;

declare class BuiltInRule extends DecideRule {
  protected judge(uri: CrawlUri): Decision;
}

declare class BuiltInProcessor extends Processor {
  protected handle(uri: CrawlUri): Step | Promise<Step>;
}

/** `HostnameQueueAssignmentPolicy`. */
export class HostnameQueuePolicy extends QueuePolicy {
  queueKeyOf(uri: CrawlUri): string;
  /** Such as `www.example.org#443`, before `forceQueueAssignment` and `parallelQueues` apply. Empty if there is no host. */
  protected siteKeyOf(uri: CrawlUri): string;
}

/** `SurtPrefixedDecideRule`. Its hooks are called on main. */
export class SurtPrefixedRule extends PredicatedRule {
  protected holds(uri: CrawlUri): boolean;
  /** Changes each prefix that comes from a seed or from `surtsSource`. */
  protected reshape(prefix: string): string;
  protected prefixesOfSeed(seed: Uri, sourceTag: string | undefined): string[];
}

/** `ExtractorJS`. */
export class ScriptExtractor extends ContentExtractor {
  protected understands(uri: CrawlUri, recording: Recording): boolean;
  protected read(uri: CrawlUri, recording: Recording, links: Links): boolean;
  /** Whether a string of a script is taken for a link. */
  protected follows(guess: string, page: CrawlUri): boolean;
}

/** `WARCWriterProcessor`. Both hooks return `name: value` lines and then an empty line, each ending in CRLF. */
export class WarcWriterProcessor extends Processor {
  protected handle(uri: CrawlUri): Step | Promise<Step>;
  /** The block of each warcinfo record. */
  protected describeCrawl(): string;
  /** The block of a URI's metadata record. */
  protected describeVisit(uri: CrawlUri): string;
}

// Text

/** One line of a warcinfo or metadata record. Line breaks in the value are folded. */
export function warcField(name: string, value: string): string;

/** Such as `1.5 MiB`, as the reports show it. */
export function formatBytes(bytes: number): string;

// Without this, a declaration file exports even what is not marked.
export {};
