/** Stops reading at `most`. */
export async function countOf(items: AsyncIterable<unknown>, most = Infinity): Promise<number> {
  const iterator = items[Symbol.asyncIterator]();
  let count = 0;
  while (count < most && !(await iterator.next()).done) count++;
  await iterator.return?.();
  return count;
}
