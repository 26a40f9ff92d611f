/** Heritrix's own status codes. They share a column of crawl.log with HTTP's. */
export const Status = {
  Unattempted: 0,
  DnsSuccess: 1,
  GetByNameSuccess: 1001,
  WhoisSuccess: 2001,
  WhoisGenericFinished: 2002,
  DomainUnresolvable: -1,
  ConnectFailed: -2,
  ConnectLost: -3,
  Timeout: -4,
  RuntimeException: -5,
  DomainPrerequisiteFailure: -6,
  UnfetchableUri: -7,
  TooManyRetries: -8,
  Deferred: -50,
  Unqueueable: -60,
  RobotsPrerequisiteFailure: -61,
  OtherPrerequisiteFailure: -62,
  PrerequisiteUnschedulable: -63,
  DeemedNotFound: -404,
  SeriousError: -3000,
  DeemedChaff: -4000,
  TooManyLinkHops: -4001,
  TooManyEmbedHops: -4002,
  OutOfScope: -5000,
  BlockedByUser: -5001,
  BlockedByCustomProcessor: -5002,
  BlockedByQuota: -5003,
  BlockedByRuntimeLimit: -5004,
  DeletedByUser: -6000,
  ThreadKilled: -7000,
  RobotsPrecluded: -9998,
} as const;

/** What the frontier made of a visit. */
export type Disposition = 'succeeded' | 'failed' | 'disregarded' | 'retried';

/** A status in words: `robots precluded` for -9998. */
export function describeStatus(status: number): string {
  const name = Object.entries(Status).find(([, code]) => code === status)?.[0];
  if (name === undefined) return status > 0 ? 'the server replied' : 'no reply';
  return name
    .replace(/(?<=.)[A-Z]/g, ' $&')
    .toLowerCase()
    .replace(/\b(dns|uri)\b/, (word) => word.toUpperCase());
}
