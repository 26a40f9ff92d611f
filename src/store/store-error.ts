export class StoreError extends Error {
  override readonly name = 'StoreError';

  constructor(
    readonly code: 'ERR_STORE_LOCKED' | 'ERR_STORE_DAMAGED' | 'ERR_STORE_IO',
    message: string,
  ) {
    super(message);
  }
}

export function storeErrorOf(error: unknown): StoreError {
  const { code, message } = ((error as Error).cause ?? error) as NodeJS.ErrnoException;
  if (code === 'LEVEL_LOCKED') return new StoreError('ERR_STORE_LOCKED', message);
  return new StoreError(code === 'LEVEL_CORRUPTION' ? 'ERR_STORE_DAMAGED' : 'ERR_STORE_IO', message);
}
