// Crawls that are to come out the same in Java Heritrix and here: history, rescheduling, and the beans that can stand
// in for those of the stock profile. Their site is alternatives-site.mjs.
import { gzipSync } from 'node:zlib';
import {
  after,
  bean,
  before,
  changing,
  edits,
  lastInScope,
  list,
  named,
  recordLimit,
  ref,
  rejecting,
  replaced,
  rule,
  url,
  map,
} from './config-text.mjs';

const ruledSheet = (regex, settings) =>
  named('own', bean('spring.Sheet', { map: map(settings) })) +
  bean('crawler.spring.DecideRuledSheetAssociation', {
    rules: rule('MatchesRegex', { regex }),
    targetSheetNames: list('own'),
  });

const builders = (...names) => list(...names.map((name) => bean(`modules.warc.${name}RecordBuilder`)));
const RECORDS = ['DnsResponse', 'HttpResponse', 'WhoisResponse', 'FtpControlConversation', 'FtpResponse', 'Revisit'];
const REPORTS = [
  'CrawlSummary',
  'Seeds',
  'Hosts',
  'SourceTags',
  'Mimetypes',
  'ResponseCode',
  'Processors',
  'FrontierSummary',
  'FrontierNonempty',
  'ToeThreads',
];

const digestHistory = (writer) => ({
  seeds: [url('one')],
  beans: named('digests', bean('modules.recrawl.BdbContentDigestHistory')),
  set: { 'loggerModule.logExtraInfo': true },
  edit: edits(
    replaced('warcWriter', writer),
    before('warcWriter', bean('modules.recrawl.ContentDigestHistoryLoader')),
    after('warcWriter', bean('modules.recrawl.ContentDigestHistoryStorer')),
  ),
});

const sized = (name, ...values) =>
  bean(`util.${name}`).replace('>', `>${values.map((value) => `<constructor-arg value="${value}"/>`).join('')}`);

/** MemUriUniqFilter is left out: Heritrix itself fails with it. */
const seenSets = {
  bloom: ['Bloom', { bloomFilter: sized('BloomFilter64bit', 10_000, 22) }],
  'fingerprint-set': ['FP', { fpset: sized('fingerprint.MemLongFPSet', 10, 0.75) }],
  'fingerprint-cache': ['FP', { fpset: sized('fingerprint.LongFPSetCache', 10, 0.75) }],
  'fingerprint-array': ['FP', { fpset: sized('fingerprint.ArrayLongFPCache') }],
  'merge-memory': ['MemFPMerge'],
  'merge-disk': ['DiskFPMerge', {}, '<constructor-arg value="."/>'],
  none: ['Noop'],
};

export const scenarios = {
  'alternatives-digest-history': digestHistory(
    bean('modules.writer.WARCWriterChainProcessor', { chain: builders(...RECORDS, 'Metadata', 'HttpRequest') }),
  ),
  'alternatives-digest-history-older-writer': digestHistory(bean('modules.writer.WARCWriterProcessor')),
  // The second launch preloads the log that the first one wrote.
  'alternatives-persist-log': {
    seeds: [url('one')],
    runs: 2,
    files: { 'history.txtser.gz': gzipSync('') },
    edit: edits(
      before('fetchHttp', bean('modules.recrawl.PersistLoadProcessor', { preloadSource: 'history.txtser.gz' })),
      after('fetchHttp', bean('modules.recrawl.FetchHistoryProcessor')),
      after('warcWriter', bean('modules.recrawl.PersistLogProcessor', { logFile: 'history.txtser.gz' })),
    ),
  },
  'alternatives-rescheduling': {
    seeds: [url('one', '/again'), url('one', '/once')],
    beans:
      named('again', bean('crawler.postprocessor.ReschedulingProcessor')) +
      ruledSheet('.*/again', { 'again.rescheduleDelaySeconds': 2 }) +
      recordLimit('response', { numRecords: 7 }),
    set: { 'crawlController.maxToeThreads': 1 },
    edit: after('disposition', ref('again') + ref('limit')),
  },
  'alternatives-stand-ins': {
    files: { 'own-seeds.txt': `${url('one')}\n${url('moved')}\n` },
    beans:
      ruledSheet('.*/copy.*', { 'fetchHttp.sendReferer': false }) +
      bean('crawler.monitor.DiskSpaceMonitor', { pauseThresholdMiB: 1 }) +
      named('precedences', bean('crawler.frontier.precedence.PreloadedUriPrecedencePolicy')),
    set: { 'candidates.seedsRedirectNewSeeds': false },
    edit: edits(
      changing(/<prop key="seeds.textSource.value">[^]*?<\/prop>/, () => ''),
      replaced(
        'seeds',
        bean('modules.seeds.TextSeedModule', {
          textSource: bean('spring.ConfigFile', { path: 'own-seeds.txt' }),
          sourceTagSeeds: true,
        }),
      ),
      replaced(
        'statisticsTracker',
        bean('crawler.reporting.StatisticsTracker', {
          reports: list(...REPORTS.map((name) => bean(`crawler.reporting.${name}Report`))),
          reportsDir: bean('spring.ConfigPath', { path: '${launchId}/reports' }),
        }),
      ),
      replaced('serverCache', bean('modules.fetcher.DefaultServerCache')),
      lastInScope(
        bean('modules.deciderules.AddRedirectFromRootServerToScope') +
          rejecting('ExternalGeoLocation', { countryCodes: list('--') }),
      ),
      after(
        'disposition',
        bean('crawler.postprocessor.LowDiskPauseProcessor', {
          monitorMounts: list('/'),
          pauseThresholdKb: 1,
          recheckThresholdKb: 1,
        }),
      ),
    ),
  },
  ...Object.fromEntries(
    Object.entries(seenSets).map(([name, [kind, properties, argument = '']]) => [
      `alternatives-seen-${name}`,
      {
        seeds: [url('one')],
        set: { 'scope.rules[2].maxHops': 2 },
        edit: replaced(
          'uriUniqFilter',
          bean(`crawler.util.${kind}UriUniqFilter`, properties).replace('>', `>${argument}`),
        ),
      },
    ]),
  ),
};
