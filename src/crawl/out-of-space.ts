/** Whether the error says that a disk or a quota is full. LevelDB gives only the system's words. */
export function isOutOfSpace(error: unknown): boolean {
  if (!(error instanceof Error)) return false;
  const { code, message } = error as NodeJS.ErrnoException;
  return /ENOSPC|EDQUOT|No space left|quota exceeded/i.test(`${code} ${message}`);
}
