/** A scratch file has failed, which is no fault of the URI. So that is fetched again later. */
export class ScratchError extends Error {
  override readonly name = 'ScratchError';
}

/** Leaves other errors as they are, and so a file that is too large: it would be that at each try. */
export function asScratchError(error: unknown): unknown {
  const { syscall, code, message } = error as NodeJS.ErrnoException;
  return syscall === undefined || code === 'EFBIG' ? error : new ScratchError(message, { cause: error });
}
