import { Recording, Spool, type CrawlUri, type Failure } from '../../crawl/index.js';
import { Extractor } from '../../extract/index.js';
import { describeContent, FetchHttp } from '../../fetch/index.js';
import { ResponseHead } from '../../http/index.js';
import { LATIN1 } from '../../java/index.js';
import { CandidatesProcessor } from '../../scope/index.js';
import type { Job } from '../load-job.js';
import { scopeOf } from './explain-uri.js';

export interface FoundLink {
  url: string;
  hop: string;
  context: string;
  inScope: boolean;
}

/** Runs the extractors of a job, whose dry run has started, on content as if `uri` had given it. */
export async function extractLinks(
  job: Job,
  uri: CrawlUri,
  content: Buffer,
  contentType: string,
): Promise<{ links: FoundLink[]; discarded: number; failures: Failure[] }> {
  job.sheets.applyTo(uri);
  const head = new ResponseHead(200, true);
  head.add('content-type', contentType);
  const { visit } = uri;
  visit.improved = job.steps.improvements.value.for(uri);
  const recording = new Recording(Spool.of(content));
  const size = content.length;
  Object.assign(visit, { recording, contentType, httpMethod: 'GET', contentSize: size, contentLength: size });
  visit.responseHeaders = head.headers;
  uri.status = head.status;
  uri.isPrerequisite = uri.uri.decodedPath === '/robots.txt';
  describeContent(head, recording, visit, job.container.ofType(FetchHttp)[0]?.defaultEncoding.for(uri) ?? LATIN1);

  for (const processor of job.controller.fetchChain.value.processors.for(uri)) {
    if (processor instanceof Extractor && (await processor.process(uri)) === 'finish') break;
  }
  const [candidates] = job.container.ofType(CandidatesProcessor);
  const links = visit.outlinks.all.map((link) => {
    link.source = uri;
    job.sheets.applyTo(link);
    link.isSeed = uri.isSeed && (candidates?.inheritsSeedStatus(link) ?? false);
    const inScope = scopeOf(job).accepts(link);
    if (inScope && link.isSeed) (visit.newSeeds ??= []).push(link);
    return { url: link.uri.href, hop: link.lastHop, context: link.viaContext, inScope };
  });
  return { links, discarded: visit.outlinks.discarded, failures: visit.nonFatalFailures ?? [] };
}
