// Every bean class and property that some Heritrix 3 release had and 3.13.0 lacks, and what becomes of it here.

/** What becomes of a property. */
export type Fate =
  | { readonly now: string; readonly rewrite?: (text: string) => string; readonly note?: string }
  /** It keeps its name, on the job's bean of another class. */
  | { readonly movedTo: string }
  | { readonly dropped: string };

export interface OlderClass {
  /** The last release that had it. */
  readonly until: string;
  /** Today's class. Without one, the bean is left out. */
  readonly now?: string;
  readonly note?: string;
  /** The job will not do quite what it did. */
  readonly warns?: boolean;
  readonly properties?: Readonly<Record<string, Fate>>;
}

export interface OlderProperty {
  /** Subclasses have it too. */
  readonly owners: readonly string[];
  readonly name: string;
  readonly until: string;
  readonly fate: Fate;
}

const CRAWLER = 'org.archive.crawler.';
const MODULES = 'org.archive.modules.';
const HBASE = `${MODULES}recrawl.hbase.`;

const NO_HBASE = 'HBase is not used.';
const NO_QUEUES = 'Threads hand over their work without a limit that needs tuning.';
const EXACT_SET = 'The set of seen URIs is exact, and needs no tuning.';

const dropped = (reason: string, ...names: string[]): Record<string, Fate> =>
  Object.fromEntries(names.map((name) => [name, { dropped: reason }]));

const localHistory = (now: string): OlderClass => ({
  until: '3.4.0-20240909',
  now: `${MODULES}recrawl.${now}`,
  note: 'The history is kept in the state folder, and HBase is neither read nor written. Fill it with "inheritrix import".',
  warns: true,
  properties: dropped(NO_HBASE, 'table', 'schema', 'addColumnFamily', 'retryIntervalMs', 'maxTries', 'keySuffix'),
});

const hbaseHelper: OlderClass = { until: '3.4.0-20240909', note: NO_HBASE };

/** Neither of the old stores had a limit for the whole crawl, as today's SimpleCookieStore has. */
const cookieStorage: OlderClass = { until: '3.2.0', now: `${MODULES}fetcher.BdbCookieStore` };

export const OLDER_CLASSES: Readonly<Record<string, OlderClass>> = {
  [`${MODULES}fetcher.BdbCookieStorage`]: cookieStorage,
  [`${MODULES}fetcher.SimpleCookieStorage`]: cookieStorage,
  [`${MODULES}deciderules.ExceedsDocumentLengthThresholdDecideRule`]: {
    until: '3.0.0',
    now: `${MODULES}deciderules.ResourceLongerThanDecideRule`,
  },
  [`${MODULES}deciderules.NotExceedsDocumentLengthTresholdDecideRule`]: {
    until: '3.0.0',
    now: `${MODULES}deciderules.ResourceNoLongerThanDecideRule`,
  },
  [`${CRAWLER}postprocessor.LinksScoper`]: {
    until: '3.2.0',
    now: `${CRAWLER}postprocessor.SupplementaryLinksScoper`,
    note: 'The CandidatesProcessor applies the scope and queues the links.',
    properties: {
      scope: { now: 'supplementaryRule' },
      seedsRedirectNewSeeds: { movedTo: `${CRAWLER}postprocessor.CandidatesProcessor` },
      preferenceDepthHops: { movedTo: `${CRAWLER}prefetch.FrontierPreparer` },
      ...dropped('To log rejected links, set logToFile on the scope.', 'logRejectsRule', 'logToFile'),
    },
  },
  [`${HBASE}HBaseContentDigestHistory`]: localHistory('BdbContentDigestHistory'),
  [`${HBASE}HBasePersistLoadProcessor`]: localHistory('PersistLoadProcessor'),
  [`${HBASE}HBasePersistStoreProcessor`]: localHistory('PersistStoreProcessor'),
  [`${HBASE}HBase`]: hbaseHelper,
  [`${HBASE}HBaseTable`]: hbaseHelper,
  [`${HBASE}SingleHBaseTable`]: hbaseHelper,
  [`${HBASE}MultiColumnRecrawlDataSchema`]: hbaseHelper,
  [`${HBASE}SingleColumnJsonRecrawlDataSchema`]: hbaseHelper,
};

const WRITERS = ['ARCWriterProcessor', 'WARCWriterProcessor'].map((name) => `${MODULES}writer.${name}`);
const RECORD_BUILDERS = [
  ...['DnsResponse', 'FtpControlConversation', 'FtpResponse', 'HttpRequest', 'HttpResponse'],
  ...['Metadata', 'Revisit', 'WhoisResponse'],
].map((name) => `${MODULES}warc.${name}RecordBuilder`);

const property = (owners: string | string[], name: string, until: string, fate: Fate): OlderProperty => ({
  owners: [owners].flat(),
  name,
  until,
  fate,
});

export const OLDER_PROPERTIES: readonly OlderProperty[] = [
  property('org.archive.bdb.BdbModule', 'checkpointCopyLogs', '3.0.0', { dropped: 'Berkeley DB is not used.' }),
  property(`${CRAWLER}framework.CrawlController`, 'pauseAtFinish', '3.1.0-beta', {
    now: 'runWhileEmpty',
    note: 'If it is true, a crawl that has nothing left waits until it is stopped.',
  }),
  property(`${CRAWLER}frontier.BdbFrontier`, 'holdQueues', '3.0.0', {
    dropped: 'A new queue always waits until the active ones leave room.',
  }),
  property(`${CRAWLER}frontier.BdbFrontier`, 'inboundQueueMultiple', '3.0.0', { dropped: NO_QUEUES }),
  property(`${CRAWLER}frontier.BdbFrontier`, 'outboundQueueCapacity', '3.0.0', { dropped: NO_QUEUES }),
  property(`${CRAWLER}prefetch.PreconditionEnforcer`, 'userAgentProvider', '3.0.0', { now: 'metadata' }),
  property(`${CRAWLER}util.BloomUriUniqFilter`, 'expectedInserts', '3.0.0', { dropped: EXACT_SET }),
  property(`${CRAWLER}util.BloomUriUniqFilter`, 'hashCount', '3.0.0', { dropped: EXACT_SET }),
  property(`${MODULES}fetcher.FetchHTTP`, 'cookieStorage', '3.2.0', { now: 'cookieStore' }),
  property(RECORD_BUILDERS, 'serverCache', '3.4.0-20210621', { dropped: "A host's address comes with each URI." }),
  property(WRITERS, 'poolMaxWaitMs', '3.0.0', { dropped: 'There is no pool of files to wait for.' }),
  property(WRITERS, 'suffix', '3.0.0', {
    now: 'template',
    rewrite: (suffix) =>
      '${prefix}-${timestamp14}-${serialno}' + (suffix && `-${suffix.replace('${HOSTNAME}', '${heritrix.hostname}')}`),
  }),
];

/** Parts of Heritrix's and Spring's machinery that a config may define, and whose work is always done here. */
export const MACHINERY_CLASSES: readonly string[] = [
  `${CRAWLER}framework.CheckpointValidator`,
  'org.archive.spring.HeritrixLifecycleProcessor',
  'org.archive.spring.RequiredAnnotationBeanPostProcessor',
  'org.springframework.beans.factory.annotation.AutowiredAnnotationBeanPostProcessor',
  'org.springframework.beans.factory.annotation.RequiredAnnotationBeanPostProcessor',
  'org.springframework.context.annotation.CommonAnnotationBeanPostProcessor',
];

const NO_TROUGH = 'It needs a Trough cluster. Remove the bean, and use crawl.log and a BdbContentDigestHistory.';
const NO_STREAMS = 'YouTube no longer serves the pages that it reads. Use ExtractorYoutubeDL.';

/** Classes of Heritrix whose work cannot be done here, with the remedy. Each stops the job, unless a plug-in brings it. */
export const LEFT_OUT_CLASSES: Readonly<Record<string, string>> = {
  [`${MODULES}postprocessor.TroughCrawlLogFeed`]: NO_TROUGH,
  [`${MODULES}recrawl.TroughContentDigestHistory`]: NO_TROUGH,
  [`${MODULES}extractor.ExtractorYoutubeChannelFormatStream`]: NO_STREAMS,
  [`${MODULES}extractor.ExtractorYoutubeFormatStream`]: NO_STREAMS,
};
