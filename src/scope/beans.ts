import { CanonicalizationPolicy } from './canonical/canonicalization-policy.js';
import { FixupQueryRule } from './canonical/fixup-query-rule.js';
import { LowercaseRule } from './canonical/lowercase-rule.js';
import { RegexRule } from './canonical/regex-rule.js';
import { StripColdFusionIdsRule } from './canonical/strip-cold-fusion-ids-rule.js';
import { StripExtraSlashesRule } from './canonical/strip-extra-slashes-rule.js';
import { StripNumberedWwwRule } from './canonical/strip-numbered-www-rule.js';
import { StripSessionIdsRule } from './canonical/strip-session-ids-rule.js';
import { StripUserinfoRule } from './canonical/strip-userinfo-rule.js';
import { StripWwwRule } from './canonical/strip-www-rule.js';
import { AntiCalendarCostPolicy } from './cost/anti-calendar-cost-policy.js';
import { QueryCostPolicy } from './cost/query-cost-policy.js';
import { UnitCostPolicy } from './cost/unit-cost-policy.js';
import { ZeroCostPolicy } from './cost/zero-cost-policy.js';
import { BasePrecedencePolicy } from './precedence/base-precedence-policy.js';
import { CostPrecedencePolicy } from './precedence/cost-precedence-policy.js';
import { HopsPrecedencePolicy } from './precedence/hops-precedence-policy.js';
import { PreloadedPrecedencePolicy } from './precedence/preloaded-precedence-policy.js';
import { CandidateScoper } from './processors/candidate-scoper.js';
import { CandidatesProcessor } from './processors/candidates-processor.js';
import { FrontierPreparer } from './processors/frontier-preparer.js';
import { Preselector } from './processors/preselector.js';
import { SupplementaryLinksScoper } from './processors/supplementary-links-scoper.js';
import { AssignmentLevelQueuePolicy } from './queues/assignment-level-queue-policy.js';
import { BucketQueuePolicy } from './queues/bucket-queue-policy.js';
import { HostnameQueuePolicy } from './queues/hostname-queue-policy.js';
import { IpQueuePolicy } from './queues/ip-queue-policy.js';
import { LimitedHostnameQueuePolicy } from './queues/limited-hostname-queue-policy.js';
import { LimitedSurtQueuePolicy } from './queues/limited-surt-queue-policy.js';
import { SurtQueuePolicy } from './queues/surt-queue-policy.js';
import { CrossesDomainRule } from './rules/crosses-domain-rule.js';
import { GeoLocationRule } from './rules/geo-location-rule.js';
import { HasViaRule } from './rules/has-via-rule.js';
import { IpAddressSetRule } from './rules/ip-address-set-rule.js';
import { PathologicalPathRule } from './rules/pathological-path-rule.js';
import { PrerequisiteAcceptRule } from './rules/prerequisite-accept-rule.js';
import { HopsPathMatchesRule } from './rules/regex/hops-path-matches-rule.js';
import { MatchesFilePatternRule } from './rules/regex/matches-file-pattern-rule.js';
import { MatchesListRegexRule } from './rules/regex/matches-list-regex-rule.js';
import { MatchesRegexRule } from './rules/regex/matches-regex-rule.js';
import { NotMatchesFilePatternRule } from './rules/regex/not-matches-file-pattern-rule.js';
import { NotMatchesListRegexRule } from './rules/regex/not-matches-list-regex-rule.js';
import { NotMatchesRegexRule } from './rules/regex/not-matches-regex-rule.js';
import { QueueKeyMatchesRule } from './rules/regex/queue-key-matches-rule.js';
import { RejectRule } from './rules/reject-rule.js';
import { ContentLengthRule } from './rules/reply/content-length-rule.js';
import { ContentTypeMatchesRule } from './rules/reply/content-type-matches-rule.js';
import { ContentTypeNotMatchesRule } from './rules/reply/content-type-not-matches-rule.js';
import { IdenticalDigestRule } from './rules/reply/identical-digest-rule.js';
import { ResourceLongerThanRule } from './rules/reply/resource-longer-than-rule.js';
import { ResourceNoLongerThanRule } from './rules/reply/resource-no-longer-than-rule.js';
import { ResponseLengthRule } from './rules/reply/response-length-rule.js';
import { StatusInRangeRule } from './rules/reply/status-in-range-rule.js';
import { StatusInSetRule } from './rules/reply/status-in-set-rule.js';
import { StatusMatchesRule } from './rules/reply/status-matches-rule.js';
import { StatusNotMatchesRule } from './rules/reply/status-not-matches-rule.js';
import { StatusOutsideRangeRule } from './rules/reply/status-outside-range-rule.js';
import { RootRedirectRule } from './rules/root-redirect-rule.js';
import { RuleSequence } from './rules/rule-sequence.js';
import { SchemeNotInSetRule } from './rules/scheme-not-in-set-rule.js';
import { SeedAcceptRule } from './rules/seed-accept-rule.js';
import { SourceSeedRule } from './rules/source-seed-rule.js';
import { NotOnDomainsRule } from './rules/surt/not-on-domains-rule.js';
import { NotOnHostsRule } from './rules/surt/not-on-hosts-rule.js';
import { NotSurtPrefixedRule } from './rules/surt/not-surt-prefixed-rule.js';
import { OnDomainsRule } from './rules/surt/on-domains-rule.js';
import { OnHostsRule } from './rules/surt/on-hosts-rule.js';
import { SurtPrefixedRule } from './rules/surt/surt-prefixed-rule.js';
import { ViaSurtPrefixedRule } from './rules/surt/via-surt-prefixed-rule.js';
import { TooManyHopsRule } from './rules/too-many-hops-rule.js';
import { TooManyPathSegmentsRule } from './rules/too-many-path-segments-rule.js';
import { TransclusionRule } from './rules/transclusion-rule.js';
import { TextSeedModule } from './seeds/text-seed-module.js';
import { RuledSheetAssociation } from './sheets/ruled-sheet-association.js';
import { SheetOverlaysManager } from './sheets/sheet-overlays-manager.js';
import { SurtSheetAssociation } from './sheets/surt-sheet-association.js';

export const scopeBeans = [
  AntiCalendarCostPolicy,
  AssignmentLevelQueuePolicy,
  BasePrecedencePolicy,
  BucketQueuePolicy,
  CandidateScoper,
  CandidatesProcessor,
  CanonicalizationPolicy,
  ContentLengthRule,
  ContentTypeMatchesRule,
  ContentTypeNotMatchesRule,
  CostPrecedencePolicy,
  CrossesDomainRule,
  FixupQueryRule,
  FrontierPreparer,
  HasViaRule,
  HopsPathMatchesRule,
  HopsPrecedencePolicy,
  HostnameQueuePolicy,
  IdenticalDigestRule,
  IpAddressSetRule,
  IpQueuePolicy,
  LimitedHostnameQueuePolicy,
  LimitedSurtQueuePolicy,
  LowercaseRule,
  MatchesFilePatternRule,
  MatchesListRegexRule,
  MatchesRegexRule,
  NotMatchesFilePatternRule,
  NotMatchesListRegexRule,
  NotMatchesRegexRule,
  NotOnDomainsRule,
  NotOnHostsRule,
  NotSurtPrefixedRule,
  OnDomainsRule,
  OnHostsRule,
  PathologicalPathRule,
  PrerequisiteAcceptRule,
  Preselector,
  QueryCostPolicy,
  QueueKeyMatchesRule,
  RegexRule,
  RejectRule,
  ResourceLongerThanRule,
  ResourceNoLongerThanRule,
  ResponseLengthRule,
  RootRedirectRule,
  RuleSequence,
  RuledSheetAssociation,
  SchemeNotInSetRule,
  SeedAcceptRule,
  SheetOverlaysManager,
  SourceSeedRule,
  StatusInRangeRule,
  StatusInSetRule,
  StatusMatchesRule,
  StatusNotMatchesRule,
  StatusOutsideRangeRule,
  StripColdFusionIdsRule,
  StripExtraSlashesRule,
  StripNumberedWwwRule,
  StripSessionIdsRule,
  StripUserinfoRule,
  StripWwwRule,
  SupplementaryLinksScoper,
  SurtPrefixedRule,
  SurtQueuePolicy,
  SurtSheetAssociation,
  TextSeedModule,
  TooManyHopsRule,
  TooManyPathSegmentsRule,
  TransclusionRule,
  UnitCostPolicy,
  ViaSurtPrefixedRule,
  ZeroCostPolicy,
  GeoLocationRule,
  PreloadedPrecedencePolicy,
];
