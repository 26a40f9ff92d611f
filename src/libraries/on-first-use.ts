import { createRequire } from 'node:module';

/** Loads a library when it is first asked for, so that a job that does not need it starts sooner. */
export function onFirstUse<T>(name: string, prepare?: (library: T) => void): () => T {
  let library: T | undefined;
  return () => {
    if (library !== undefined) return library;
    library = createRequire(import.meta.url)(name) as T;
    prepare?.(library);
    return library;
  };
}
