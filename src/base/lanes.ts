/** Like `Promise.all(items.map(task))` with at most `width` under way; a failure waits for those and starts no more. */
export async function mapConcurrently<T, R>(
  items: readonly T[],
  width: number,
  task: (item: T, index: number) => Promise<R>,
): Promise<R[]> {
  const results: R[] = [];
  let next = 0;
  await inLanes(Math.min(width, items.length), async (hasFailed) => {
    while (next < items.length && !hasFailed()) {
      const index = next++;
      results[index] = await task(items[index] as T, index);
    }
  });
  return results;
}

/** Runs `width` copies of a loop to their end, then throws the first failure, if any. */
export async function inLanes(width: number, lane: (hasFailed: () => boolean) => Promise<void>): Promise<void> {
  const failures: unknown[] = [];
  const hasFailed = (): boolean => failures.length > 0;
  await Promise.all(
    Array.from({ length: width }, () => lane(hasFailed).catch((error: unknown) => failures.push(error))),
  );
  if (hasFailed()) throw failures[0];
}
