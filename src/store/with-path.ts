/** Node names no file in the error of a call on a descriptor. This adds it, in the form of Node's other messages. */
export function withPath(error: NodeJS.ErrnoException, path: string): Error {
  if (error.syscall === undefined || error.path !== undefined) return error;
  return Object.assign(error, { path, message: `${error.message} '${path}'` });
}

/** For `catch`. */
export const throwWithPath =
  (path: string) =>
  (error: NodeJS.ErrnoException): never => {
    throw withPath(error, path);
  };
