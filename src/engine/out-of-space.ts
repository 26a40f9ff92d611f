/** Whether the error says that a disk or a quota is full. LevelDB gives only the system's words. */
export function isOutOfSpace(error: unknown): boolean {
  return error instanceof Error && /ENOSPC|EDQUOT|No space left|quota exceeded/i.test(error.message);
}
