import { afterEach, expect, test, vi } from 'vitest';
import { type Feed, Schedule } from '../../src/hunt/schedule.ts';

afterEach(() => vi.restoreAllMocks());

/** Runs chunks of the given costs for 60 s of a made-up clock. */
async function hunt(costs: Record<string, number>, graceMs: number, promising: string[] = []) {
  let now = 0;
  vi.spyOn(performance, 'now').mockImplementation(() => now);
  const schedule = new Schedule(
    Object.keys(costs).map((kind) => ({ stream: { kind, isPromising: promising.includes(kind) } }) as Feed),
    graceMs,
  );
  const [order, spent] = [[] as string[], {} as Record<string, number>];
  while (now < 60_000) {
    const account = schedule.take();
    const { kind } = account.feed.stream;
    await account.charge(async () => {
      now += costs[kind];
    });
    order.push(kind);
    spent[kind] = (spent[kind] ?? 0) + costs[kind] / 60_000;
  }
  return { order, spent };
}

test('quick inputs get half of the time, however dear the others are', async () => {
  const { spent } = await hunt({ small: 5, guided: 20, suite: 900, large: 900, dear: 2500 }, 3000);
  expect(spent.small + spent.guided).toBeGreaterThan(0.5);
  expect(Math.min(spent.suite, spent.large, spent.dear)).toBeGreaterThan(0.03);
});

test("a user's generator gets as much as the judge's own draws", async () => {
  const { spent } = await hunt({ small: 400, printed: 2 }, 3000);
  expect(spent.printed).toBeCloseTo(0.5, 1);
});

test('with no deadline the clock has no say in the order', async () => {
  const orderAt = async (suite: number) => (await hunt({ small: 50, suite }, Infinity)).order.slice(0, 40);
  expect(await orderAt(2000)).toEqual(await orderAt(1));
});

test('a promising stream takes over from small inputs once many have passed', async () => {
  const costs = { small: 50, guided: 50, large: 50 };
  const { order, spent } = await hunt(costs, 3000, ['large']);
  expect(order.slice(0, 22).filter((kind) => kind === 'large').length).toBeLessThan(3);
  expect(spent.large).toBeGreaterThan(5 * spent.guided);
  expect(spent.small).toBeGreaterThan(0.5);
});
