// The classes that NetarchiveSuite's templates name. This folder is a plug-in: it uses the public API and nothing else.
export { ContentSizeAnnotator } from './content-size-annotator.js';
export { DeDuplicator } from './de-duplicator.js';
export { DomainQueuePolicy } from './domain-queue-policy.js';
export { HarvestMetadata } from './harvest-metadata.js';
export { HarvestWarcWriter } from './harvest-warc-writer.js';
export { IcelandicScriptExtractor } from './icelandic-script-extractor.js';
export { OaiExtractor } from './oai-extractor.js';
export { OnSeedDomainsRule } from './on-seed-domains-rule.js';
export { PrerequisiteSparingQuotas } from './prerequisite-sparing-quotas.js';
export { SeedDomainQueuePolicy } from './seed-domain-queue-policy.js';
export { WwwSurtPrefixedRule } from './www-surt-prefixed-rule.js';
