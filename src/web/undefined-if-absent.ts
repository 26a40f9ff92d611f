/** For the `catch` of a file call. A file that is forbidden or unreadable must not pass for a missing one. */
export function undefinedIfAbsent(error: NodeJS.ErrnoException): undefined {
  if (/^(ENOENT|ENOTDIR|ELOOP|ENAMETOOLONG)$/.test(error.code ?? '')) return undefined;
  throw error;
}
