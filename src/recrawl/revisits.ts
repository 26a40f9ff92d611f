import type { PastFetch, Revisit } from '../crawl/index.js';

const PROFILES = 'http://netpreserve.org/warc/1.0/revisit';

function present(headers: Record<string, string | undefined>): Revisit['headers'] {
  return Object.entries(headers).filter((header): header is [string, string] => header[1] !== undefined);
}

export function identicalDigestRevisit(
  digest: string,
  original: { url: string; date: string; recordId?: string },
): Revisit {
  return {
    kind: 'identicalDigest',
    profile: `${PROFILES}/identical-payload-digest`,
    headers: present({
      'WARC-Payload-Digest': digest,
      'WARC-Refers-To-Date': original.date,
      'WARC-Refers-To-Target-URI': original.url,
      'WARC-Refers-To': original.recordId && `<${original.recordId}>`,
    }),
  };
}

export function notModifiedRevisit({ digest, etag, lastModified }: PastFetch): Revisit {
  return {
    kind: 'notModified',
    profile: `${PROFILES}/server-not-modified`,
    headers: present({ 'WARC-Payload-Digest': digest, 'WARC-Etag': etag, 'WARC-Last-Modified': lastModified }),
  };
}
