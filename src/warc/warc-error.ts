/** A WARC file that is damaged. The file is sound up to `offset`. */
export class WarcError extends Error {
  override readonly name = 'WarcError';

  constructor(
    /** `WARC_TORN` means that the file ends within a record, as it does after a crash. */
    readonly code: 'WARC_TORN' | 'WARC_MALFORMED',
    readonly path: string,
    readonly offset: number,
    fault: string,
  ) {
    super(`${path}: the record at byte ${offset} ${fault}`);
  }
}
