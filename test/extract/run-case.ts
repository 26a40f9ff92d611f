// Runs one document through the stock profile's extractors. The fixtures hold what Heritrix 3.13.0 makes of the same.
import { configure } from '../../src/container/index.js';
import { CrawlMetadata, Frontier, LoggerModule } from '../../src/crawl/index.js';
import {
  CssExtractor,
  HtmlExtractor,
  HttpExtractor,
  RobotsTxtExtractor,
  ScriptExtractor,
  SitemapExtractor,
  SwfExtractor,
} from '../../src/extract/index.js';
import { findCharset } from '../../src/java/index.js';
import { fetchedUri } from '../support/contexts.js';

class ErrorList extends LoggerModule {
  links = [];
  uriError(_message, _source, link) {
    this.links.push(link);
  }
}

class Limits extends Frontier {}

/** `settings` has the properties of each bean under its short name. */
export function stockExtractors(settings = {}) {
  const log = new ErrorList();
  const shared = { loggerModule: log, extractorParameters: configure(new Limits(), settings.frontier ?? {}) };
  const make = (Type, values) => configure(new Type(), { ...shared, ...values });
  const script = make(ScriptExtractor, settings.script);
  const metadata = configure(new CrawlMetadata(), settings.metadata ?? {});
  const chain = [
    make(HttpExtractor, settings.http),
    make(RobotsTxtExtractor),
    make(SitemapExtractor, settings.sitemap),
    make(HtmlExtractor, { metadata, extractorJS: script, ...settings.html }),
    make(CssExtractor),
    script,
    make(SwfExtractor, { extractorJS: script }),
  ];
  return { log, chain };
}

export function uriOfCase({ url = 'http://a.test/d/p', body = '', base64, charset = 'UTF-8', ...rest }) {
  const uri = fetchedUri(url, base64 === undefined ? body : Buffer.from(base64, 'base64'), rest);
  uri.isPrerequisite = rest.isPrerequisite ?? false;
  uri.visit.recording.charset = findCharset(charset);
  if (rest.isSitemap) uri.visit.annotate('isSitemap');
  return uri;
}

export function runCase(given, uri = uriOfCase(given)) {
  const { log, chain } = stockExtractors(given.settings);
  let thrown = '';
  try {
    for (const extractor of chain) extractor.process(uri);
  } catch (error) {
    if (!error.name.startsWith('java.')) throw error;
    thrown = error.name;
  }
  return {
    links: uri.visit.outlinks.all.map((link) =>
      [link.uri.href, link.hopPath, link.viaContext, ...(link.isVisited ? link.visit.annotations : [])].join(' '),
    ),
    errors: log.links,
    annotations: uri.visit.annotations,
    failures: (uri.visit.nonFatalFailures ?? []).map(({ name }) => name),
    counts: chain.map(({ linksFound, urisProcessed }) => `${linksFound.value}/${urisProcessed.value}`).join(' '),
    thrown,
  };
}
