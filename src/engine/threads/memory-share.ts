/**
 * The part of the usual young generation and cache of resolved links that a worker gets; V8 would round other parts up.
 * Each of many workers meets fewer sites. The `LinkFilter` keeps its size, since it spares main, which limits many workers.
 */
export function memoryShareOf(workerCount: number): number {
  return workerCount <= 2 ? 1 : workerCount <= 4 ? 1 / 2 : 1 / 4;
}
