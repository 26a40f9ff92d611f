export type LaunchErrorCode =
  | 'ERR_NO_JOB'
  | 'ERR_JOB_RUNNING'
  | 'ERR_STATE_FORMAT'
  | 'ERR_STATE_DAMAGED'
  | 'ERR_NO_CHECKPOINT'
  | 'ERR_OTHER_CRAWL'
  | 'ERR_NO_CRAWL';

/** A reason not to launch that the operator can act on. Nothing has been fetched. */
export class LaunchError extends Error {
  override readonly name = 'LaunchError';

  constructor(
    readonly code: LaunchErrorCode,
    message: string,
  ) {
    super(message);
  }
}
