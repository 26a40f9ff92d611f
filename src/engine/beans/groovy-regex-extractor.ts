import { bean, perUri } from '../../container/index.js';
import { MultipleRegexExtractor } from '../../extract/index.js';
import { groovyTemplate } from '../../script/index.js';

/** Joins the extractor to its template language, so that a faulty template, in a sheet too, is found at load. */
@bean('org.archive.modules.extractor.ExtractorMultipleRegex')
export class GroovyRegexExtractor extends MultipleRegexExtractor {
  readonly template = perUri(groovyTemplate, '', 'The link, with Groovy expressions in ${…}.');
}
