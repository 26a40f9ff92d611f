type Failure = NodeJS.ErrnoException;

/**
 * Node names no file in the error of a call on a descriptor. This adds the one that was being written or read, in the
 * form of Node's other messages.
 */
export function withPath(error: Failure, written: string, read?: string): Error {
  const path = error.syscall === 'read' ? read : written;
  if (error.syscall === undefined || error.path !== undefined || path === undefined) return error;
  return Object.assign(error, { path, message: `${error.message} '${path}'` });
}

/** For `catch`. */
export const throwWithPath =
  (written: string, read?: string) =>
  (error: Failure): never => {
    throw withPath(error, written, read);
  };
