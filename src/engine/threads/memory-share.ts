/**
 * The part of its young generation and link caches that a worker gets. Each of many workers meets fewer sites, so
 * together they need no more than two do. V8 would round other parts up.
 */
export function memoryShareOf(workerCount: number): number {
  return workerCount <= 2 ? 1 : workerCount <= 4 ? 1 / 2 : 1 / 4;
}
