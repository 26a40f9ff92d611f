// Crawls that are to come out the same in Java Heritrix and here: decide rules, policies, quotas and crawl mappers.
// Each changes Heritrix's stock profile. Their site is policies-site.mjs.
import {
  after,
  bean,
  before,
  edits,
  firstIn,
  lastInScope,
  list,
  map,
  named,
  recordLimit,
  ref,
  rejecting,
  rule,
  sequence,
  unwired,
  url,
} from './config-text.mjs';

const mapValues = (object, change) =>
  Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value, key)]));

/** Gives each host a seed and a sheet with its own settings. A bean among the values is declared at the top level. */
function byHost(sheets, { path = '/', declare = unwired, beans = '', ...scenario } = {}) {
  const declared = Object.entries(sheets).flatMap(([host, settings]) => {
    const parts = [];
    const entries = mapValues(settings, (value) =>
      String(value).replace(/<bean [^]*<\/bean>/, (xml) => {
        const id = `${host}-${parts.length}`;
        parts.push(declare(id, xml));
        return ref(id);
      }),
    );
    const association = { surtPrefixes: list(`http://(test,extra,${host},`), targetSheetNames: list(host) };
    return [
      ...parts,
      named(host, bean('spring.Sheet', { map: map(entries) })),
      bean('crawler.spring.SurtPrefixesSheetAssociation', association),
    ];
  });
  return { seeds: Object.keys(sheets).map((host) => url(host, path)), beans: beans + declared.join('\n'), ...scenario };
}

const surtRule = (name, host) =>
  rejecting(`surt.${name}`, {
    seedsAsSurtPrefixes: false,
    surtsDumpFile: `${host}.dump`,
    surtsSource: bean('spring.ConfigString', { value: url(host, '/a/') }),
  });

const linkRules = {
  accept: rule('Accept'),
  reject: rule('Reject'),
  'seed-only': sequence(rule('Reject'), rule('SeedAccept')),
  regex: rejecting('MatchesRegex', { regex: '(?i).*/CHAIN-\\d' }),
  'not-regex': rejecting('NotMatchesRegex', { regex: '.*/(chain.*)?' }).replace(
    '>',
    '><constructor-arg value="name"/>',
  ),
  'any-regex': rejecting('MatchesListRegex', { regexList: list('.*\\?.*', '.*txt') }),
  'all-regex': rejecting('MatchesListRegex', { regexList: list('.*\\?.*', '.*month.*'), listLogicalOr: false }),
  'no-regex': rejecting('NotMatchesListRegex', { regexList: list('.*/', '.*gif') }),
  images: rejecting('MatchesFilePattern', { usePreset: 'IMAGES' }),
  'not-file': rejecting('NotMatchesFilePattern', { usePreset: 'CUSTOM', regex: '.*(/|txt)' }),
  'hop-path': rejecting('HopsPathMatchesRegex', { regex: 'L[ER]' }),
  'has-via': rejecting('HasVia'),
  crosses: rejecting('HopCrossesAssignmentLevelDomain'),
  hops: rule('TooManyHops', { maxHops: 2 }),
  segments: rule('TooManyPathSegments', { maxPathDepth: 2 }),
  repeats: rule('PathologicalPath', { maxRepetitions: 1 }),
  embeds: sequence(rule('Reject'), rule('SeedAccept'), rule('Transclusion', { maxTransHops: 1 })),
  scheme: rule('SchemeNotInSet', { schemes: '<set><value>https</value></set>' }),
  via: rejecting('ViaSurtPrefixed', { surtPrefixes: list('http://(test,extra,via,)/chain') }),
  source: rejecting('SourceSeed', { sourceSeeds: `<set><value>${url('source')}</value></set>` }),
  address: rejecting('IpAddressSet', { ipAddresses: '<set><value>127.0.0.3</value></set>' }),
  prefixed: surtRule('SurtPrefixed', 'prefixed'),
  'not-prefixed': sequence(surtRule('NotSurtPrefixed', 'not-prefixed'), rule('SeedAccept')),
  'on-hosts': surtRule('OnHosts', 'on-hosts'),
  'not-on-hosts': surtRule('NotOnHosts', 'not-on-hosts'),
  'on-domains': surtRule('OnDomains', 'on-domains'),
  'not-on-domains': surtRule('NotOnDomains', 'not-on-domains'),
};

const replyRules = {
  length: rule('ContentLength', { contentLengthThreshold: 100 }),
  type: rejecting('ContentTypeMatchesRegex', { regex: 'image/.*' }),
  'not-type': rejecting('ContentTypeNotMatchesRegex', { regex: 'text/html' }),
  status: rejecting('FetchStatus', { statusCodes: list(302, 404) }),
  'status-regex': rejecting('FetchStatusMatchesRegex', { regex: '4..' }),
  'not-status-regex': rejecting('FetchStatusNotMatchesRegex', { regex: '[23]..' }),
  range: rejecting('MatchesStatusCode', { lowerBound: 300, upperBound: 404 }),
  'not-range': rejecting('NotMatchesStatusCode', { lowerBound: 200, upperBound: 302 }),
  longer: rejecting('ResourceLongerThan', { contentLengthThreshold: 100 }),
  'no-longer': rejecting('ResourceNoLongerThan', { contentLengthThreshold: 100, useHeaderLength: false }),
  between: rejecting('ResponseContentLength', { lowerBound: 5, upperBound: 100 }),
  identical: rule('recrawl.IdenticalDigest'),
  queue: bean('crawler.deciderules.ClassKeyMatchesRegexDecideRule', { decision: 'REJECT', regex: 'test,extra,queue,' }),
};

const canonicalRules = {
  query: ['FixupQueryString'],
  lower: ['LowercaseRule'],
  regex: ['RegexRule', { regex: '(.*)\\?colour=.*', format: '$1' }],
  slashes: ['StripExtraSlashes'],
  'cold-fusion': ['StripSessionCFIDs'],
  session: ['StripSessionIDs'],
  user: ['StripUserinfoRule'],
  www: ['StripWWWRule'],
  'www-n': ['StripWWWNRule'],
};

const queuePolicies = {
  surt: ['SurtAuthorityQueueAssignmentPolicy'],
  parallel: ['SurtAuthorityQueueAssignmentPolicy', { parallelQueues: 5 }],
  forced: ['SurtAuthorityQueueAssignmentPolicy', { forceQueueAssignment: 'one' }],
  'surt-limit': ['SurtAuthorityQueueAssignmentPolicyWithLimits', { limit: 3 }],
  host: ['HostnameQueueAssignmentPolicy'],
  'host-limit': ['HostnameQueueAssignmentPolicyWithLimits', { limit: 3 }],
  domain: ['AssignmentLevelSurtQueueAssignmentPolicy'],
  bucket: ['BucketQueueAssignmentPolicy'],
  ip: ['IPQueueAssignmentPolicy', { deferToPrevious: false }],
};

const withBudget = (settings) => ({ 'frontier.queueTotalBudget': 9, ...settings });
const cost = (name) =>
  withBudget({ 'preparer.costAssignmentPolicy': bean(`crawler.frontier.${name}CostAssignmentPolicy`) });
const precedence = (name, properties) => bean(`crawler.frontier.precedence.${name}PrecedencePolicy`, properties);
const uriPrecedence = (name, properties) =>
  withBudget({
    ...cost('Wag'),
    'frontier.queueTotalBudget': 25,
    'preparer.uriPrecedencePolicy': precedence(`${name}Uri`, properties),
  });

const robotsPolicies = {
  obey: ['ObeyRobotsPolicy'],
  ignore: ['IgnoreRobotsPolicy'],
  'txt-only': ['RobotsTxtOnlyPolicy'],
  custom: [
    'CustomRobotsPolicy',
    { customRobots: bean('spring.ConfigString', { value: 'User-agent: *\nDisallow: /x' }) },
  ],
  first: ['FirstNamedRobotsPolicy', { candidateUserAgents: list('liked'), obeyMetaRobotsNofollow: false }],
  favored: ['MostFavoredRobotsPolicy', { candidateUserAgents: list('liked') }],
};

const quotaHosts = ['server', 'host', 'group'].flatMap((group) =>
  Object.entries({ FetchSuccesses: 4, SuccessKb: 2, FetchResponses: 5, AllKb: 3, NovelKb: 1, NovelUrls: 6 })
    .filter(([measure]) => group !== 'group' || !measure.startsWith('Novel'))
    .map(([measure, limit]) => [`${group}-${measure}`.toLowerCase(), { [`quotas.${group}Max${measure}`]: limit }]),
);

/** Lookups of all hosts count together, in no fixed order, so they are left out of the quotas. */
const notDns = rejecting('MatchesRegex', { regex: 'dns:.*' });
const hashMapper = (properties) => bean('crawler.processor.HashCrawlMapper', properties);

/** Heritrix's annotation for the time limit has spaces, which shift the columns of its crawl.log. */
const withoutAnnotations = bean('modules.ScriptedProcessor', {
  engineName: 'groovy',
  scriptSource: bean('spring.ConfigString', { value: 'def process(curi) { curi.getAnnotations().clear() }' }),
});

const summaries = ['CrawlSummary', 'XmlCrawlSummary'].map((name) => bean(`crawler.reporting.${name}Report`));

export const scenarios = {
  'policies-link-rules': byHost(
    mapValues(linkRules, (xml) => ({ 'probe.rules': list(xml) })),
    {
      declare: named,
      beans: named('probe', sequence()),
      set: { 'seeds.sourceTagSeeds': true },
      // Heritrix's IpAddressSetDecideRule adds each host that it judges to the reports.
      loose: /^report (hosts 0 0 sub\.address\.|crawl hosts visited)/,
      edit: lastInScope(ref('probe') + rule('PrerequisiteAccept')),
    },
  ),
  'policies-reply-rules': byHost(mapValues(replyRules, (xml) => ({ 'warcWriter.shouldProcessRule': xml }))),
  'policies-canonical': byHost(
    mapValues(canonicalRules, ([name, properties]) => ({
      'canonical.rules': list(bean(`modules.canonicalize.${name}`, properties)),
    })),
    {
      path: '/variants',
      // A URL with a user has a queue of its own, so its favicon races with the host's.
      loose: /^request \S+ \/favicon\.ico (#2 )?Referer:/,
      beans: named('canonical', bean('modules.canonicalize.RulesCanonicalizationPolicy')),
      edit: lastInScope(rule('MatchesRegex', { regex: '.*/v' })),
    },
  ),
  // A mapper with very many crawlers writes the hash of each probe's queue into crawl.log.
  'policies-queues': byHost(
    mapValues(queuePolicies, ([name, properties]) => ({
      'preparer.queueAssignmentPolicy': bean(`crawler.frontier.${name}`, properties),
    })),
    {
      path: '/probes',
      // Under the bucket policy a lookup has a queue of its own, and Heritrix's seed races with it.
      beans:
        named('seed', bean('spring.Sheet', { map: map({ 'preparer.queueAssignmentPolicy': ref('surt-0') }) })) +
        bean('crawler.spring.SurtPrefixesSheetAssociation', {
          surtPrefixes: list('http://(test,extra,bucket,)/probes'),
          targetSheetNames: list('seed'),
        }) +
        named(
          'mapper',
          hashMapper({
            crawlerCount: 1_000_003,
            usePublicSuffixesRegex: false,
            shouldProcessRule: rejecting('MatchesRegex', { regex: '(?!.*/probe\\b).*' }),
          }),
        ),
      edit: (config) =>
        before('preselector', ref('mapper'))(lastInScope(rule('MatchesRegex', { regex: '.*/probe.*' }))(config)),
    },
  ),
  // The budget runs out part way, so what is fetched shows both the costs and the order.
  'policies-costs': byHost({
    unit: cost('Unit'),
    zero: cost('Zero'),
    wag: cost('Wag'),
    calendar: cost('AntiCalendar'),
    base: uriPrecedence('Base'),
    cost: uriPrecedence('Cost'),
    hops: uriPrecedence('Hops', { navlinksOnly: false }),
  }),
  'policies-robots': byHost(
    Object.fromEntries(
      Object.keys(robotsPolicies).map((name) => [
        `robots-${name}`,
        { 'metadata.robotsPolicyName': `robots-${name}-policy` },
      ]),
    ),
    {
      // Heritrix's warcinfo names the policy of whichever URI opens the file.
      loose: /^record warcinfo +robots/,
      beans: Object.entries(robotsPolicies)
        .map(([name, [kind, properties]]) => named(`robots-${name}-policy`, bean(`modules.net.${kind}`, properties)))
        .join(''),
    },
  ),
  // With one toe, a script that numbers the visits shows the order of the queues.
  'policies-queue-order': byHost(
    {
      late: { 'frontier.queuePrecedencePolicy': precedence('BaseQueue', { basePrecedence: 9 }) },
      highest: { 'frontier.queuePrecedencePolicy': precedence('HighestUriQueue', { basePrecedence: 5 }) },
      counts: {
        'frontier.queuePrecedencePolicy': precedence('SuccessCountsQueue', {
          basePrecedence: 1,
          incrementCounts: 1,
        }),
      },
    },
    {
      beans: named(
        'count',
        bean('modules.ScriptedProcessor', {
          engineName: 'groovy',
          scriptSource: bean('spring.ConfigString', {
            value: 'n = 0; def process(curi) { curi.annotations.add(String.valueOf(n++)) }',
          }),
        }),
      ),
      set: { 'crawlController.maxToeThreads': 1, 'frontier.balanceReplenishAmount': 3 },
      edit: after('disposition', ref('count')),
    },
  ),
  'policies-quotas': byHost(
    { ...Object.fromEntries(quotaHosts), blocked: { 'quotas.groupMaxFetchSuccesses': 5, 'quotas.forceRetire': false } },
    {
      beans: named('quotas', bean('crawler.prefetch.QuotaEnforcer', { shouldProcessRule: notDns })),
      edit: after('preselector', ref('quotas')),
    },
  ),
  'policies-named-quotas': {
    seeds: [url('one'), url('two'), url('three', '/chain'), url('four')],
    set: { 'seeds.sourceTagSeeds': true },
    beans: [
      named(
        'one',
        bean('crawler.prefetch.HostQuotaEnforcer', {
          host: 'one.extra.test',
          quotas: map({ fetchSuccesses: 9, novel: 2000 }),
        }),
      ),
      named(
        'two',
        bean('crawler.prefetch.HostQuotaEnforcer', {
          host: 'two.extra.test',
          applyToSubdomains: true,
          quotas: map({ warcNovelUrls: 4 }),
        }),
      ),
      named(
        'three',
        bean('crawler.prefetch.SourceQuotaEnforcer', {
          sourceTag: url('three', '/chain'),
          quotas: map({ novelCount: 5 }),
        }),
      ),
      named('group', bean('crawler.prefetch.QuotaEnforcer', { groupMaxNovelUrls: 12, forceRetire: false })),
    ].join(''),
    edit: after('preselector', ['one', 'two', 'three', 'group'].map(ref).join('')),
  },
  'policies-candidate-quota': {
    seeds: [url('one')],
    beans: named('quotas', bean('crawler.prefetch.QuotaEnforcer', { serverMaxFetchSuccesses: 4, forceRetire: false })),
    edit: after('preparer', ref('quotas')),
  },
  'policies-candidate-retires': {
    seeds: [url('one')],
    beans: named('quotas', bean('crawler.prefetch.QuotaEnforcer', { serverMaxFetchSuccesses: 4 })),
    edit: after('preparer', ref('quotas')),
  },
  'policies-twin-quotas': {
    seeds: [url('one')],
    beans: named('quotas', bean('crawler.prefetch.QuotaEnforcer', { groupMaxNovelUrls: 5, serverMaxNovelUrls: 10 })),
    edit: after('preselector', ref('quotas')),
  },
  'policies-runtime': {
    seeds: [url('one'), url('two')],
    beans: named(
      'runtime',
      bean('crawler.prefetch.RuntimeLimitEnforcer', {
        runtimeSeconds: -1,
        expirationOperation: 'BLOCK_URIS',
        shouldProcessRule: rejecting('MatchesRegex', { regex: '(?!.*/chain).*' }),
      }),
    ),
    edit: edits(
      before('warcWriter', withoutAnnotations),
      after('preselector', ref('runtime')),
      firstIn('statisticsTracker', `<property name="reports">${list(...summaries)}</property>`),
    ),
  },
  'policies-warc-limit': {
    seeds: [url('one')],
    beans: recordLimit('totals', { contentBytes: 9000 }),
    // Heritrix takes a moment to stop.
    set: { 'crawlController.maxToeThreads': 1, 'disposition.minDelayMs': 1200, 'disposition.maxDelayMs': 1200 },
    edit: after('warcWriter', ref('limit')),
  },
  'policies-mappers': {
    seeds: [...['a', 'm', 'n', 'z'].map((host) => url(host, '/probes')), 'http://other.quirks.test/'],
    files: {
      'ranges.txt': '# last queue, crawler\ntest,extra,a,  there\ntest,extra,n,zzz here # both\ntest,zzz there\n',
    },
    beans:
      named('lexical', bean('crawler.processor.LexicalCrawlMapper', { localName: 'here', mapPath: 'ranges.txt' })) +
      named(
        'hash',
        hashMapper({
          localName: 0,
          crawlerCount: 3,
          checkUri: false,
          outlinkRule: rejecting('MatchesRegex', { regex: '.*/one/.*' }),
        }),
      ),
    edit: (config) => before('preselector', ref('lexical'))(after('extractorHtml', ref('hash'))(config)),
  },
  'policies-moved-seed': { seeds: [url('one', '/new-home')] },
  'policies-link-scoper': {
    seeds: [url('one')],
    beans: named(
      'links',
      bean('crawler.postprocessor.SupplementaryLinksScoper', {
        supplementaryRule: sequence(rule('Accept'), rejecting('MatchesRegex', { regex: '.*\\?.*' })),
      }),
    ),
    edit: before('warcWriter', ref('links')),
  },
};
