export class StoreError extends Error {
  override readonly name = 'StoreError';

  constructor(
    readonly code: 'ERR_STORE_LOCKED' | 'ERR_STORE_DAMAGED' | 'ERR_STORE_IO',
    message: string,
  ) {
    super(message);
  }
}

export const damageIn = (path: string, fault: string): StoreError =>
  new StoreError('ERR_STORE_DAMAGED', `${path} ${fault}`);

export function storeErrorOf(error: unknown): StoreError {
  if (error instanceof StoreError) return error;
  const { code, message } = ((error as Error).cause ?? error) as NodeJS.ErrnoException;
  if (code === 'LEVEL_LOCKED') return new StoreError('ERR_STORE_LOCKED', message);
  return new StoreError(code === 'LEVEL_CORRUPTION' ? 'ERR_STORE_DAMAGED' : 'ERR_STORE_IO', message);
}
