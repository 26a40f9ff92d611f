import type { CrawlUri } from './crawl-uri.js';
import { Status, type Disposition } from './status.js';

/** The order is the stored format: add at the end. */
const FIELDS = [
  'scheduled',
  'successes',
  'failures',
  'disregards',
  'responses',
  'nonResponses',
  'robotsDenials',
  'successBytes',
  'totalBytes',
  'lastSuccessAt',
  'novelUris',
  'novelBytes',
  'notModifiedUris',
  'notModifiedBytes',
  'duplicateUris',
  'duplicateBytes',
  'otherDuplicateUris',
  'otherDuplicateBytes',
  'warcNovelUris',
  'warcNovelBytes',
] as const;

/** What has become of the URIs of a host, a server, a queue or a whole crawl. */
export class Tally {
  scheduled = 0;
  successes = 0;
  failures = 0;
  disregards = 0;
  responses = 0;
  nonResponses = 0;
  robotsDenials = 0;
  successBytes = 0;
  totalBytes = 0;
  lastSuccessAt = 0;
  novelUris = 0;
  novelBytes = 0;
  notModifiedUris = 0;
  notModifiedBytes = 0;
  duplicateUris = 0;
  duplicateBytes = 0;
  otherDuplicateUris = 0;
  otherDuplicateBytes = 0;
  warcNovelUris = 0;
  warcNovelBytes = 0;

  static fromNumbers(numbers: readonly number[]): Tally {
    const tally = new Tally();
    numbers.forEach((number, at) => (tally[FIELDS[at]!] = number));
    return tally;
  }

  /** Without the zeros at the end, which is all that most hosts of a large crawl have. */
  toNumbers(): number[] {
    if (this.successes + this.failures + this.disregards + this.nonResponses + this.totalUris === 0) {
      return [this.scheduled];
    }
    const numbers = FIELDS.map((field) => this[field]);
    while (numbers.at(-1) === 0) numbers.pop();
    return numbers;
  }

  get remaining(): number {
    return this.scheduled - this.successes - this.failures - this.disregards;
  }

  get totalUris(): number {
    return this.novelUris + this.notModifiedUris + this.duplicateUris + this.otherDuplicateUris;
  }

  count(uri: CrawlUri, disposition: Disposition): void {
    const { contentSize, fetchCompleted } = uri.visit;
    // Heritrix forgets the reply of a visit that it retries before it counts.
    const responded = uri.status > 0 && disposition !== 'retried';
    if (disposition === 'disregarded') {
      this.disregards++;
      if (uri.status === Status.RobotsPrecluded) this.robotsDenials++;
    } else if (!responded) {
      this.nonResponses++;
    } else {
      this.responses++;
      this.totalBytes += contentSize;
    }
    if (disposition === 'failed') this.failures++;
    if (disposition === 'succeeded') {
      this.successes++;
      this.successBytes += contentSize;
      this.lastSuccessAt = fetchCompleted;
    }
    if (responded) this.#countNovelty(uri);
  }

  #countNovelty({ visit }: CrawlUri): void {
    switch (visit.revisit?.kind) {
      case undefined:
        this.novelUris++;
        this.novelBytes += visit.contentSize;
        break;
      case 'notModified':
        this.notModifiedUris++;
        this.notModifiedBytes += visit.contentSize;
        break;
      case 'identicalDigest':
        this.duplicateUris++;
        this.duplicateBytes += visit.contentSize;
        break;
      case 'other':
        this.otherDuplicateUris++;
        this.otherDuplicateBytes += visit.contentSize;
    }
    this.warcNovelUris += visit.warcNovelRecords;
    this.warcNovelBytes += visit.warcNovelBytes;
  }
}
