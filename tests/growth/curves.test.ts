import { describe, expect, test } from 'vitest';
import { createRng } from '../../src/format/index.ts';
import { measureCurve } from '../../src/growth/curve.ts';
import type { Family } from '../../src/growth/families.ts';
import { fitCurve } from '../../src/growth/fit.ts';
import { scout } from '../../src/growth/scout.ts';
import type { Reading } from '../../src/growth/stopwatch.ts';

type Cost = (size: number) => number;

const STARTUP_MS = 20;

/** A machine with a clock of its own, on which noise slows a run by up to 30%. */
function machine(seed: string, budgetMs: number) {
  const rng = createRng(seed);
  let leftMs = budgetMs;
  const run = async (workMs: number, capMs: number): Promise<Reading> => {
    const ms = Math.min(capMs, (STARTUP_MS + workMs) * (1 + 0.3 * rng.float() ** 2));
    if (Number.isNaN(ms)) return { ms: 0, stop: { verdict: 'RE', message: 'crashed' } };
    leftMs -= ms;
    return { ms, stop: ms === capMs ? { verdict: 'TLE', message: 'stopped' } : undefined };
  };
  const family = (cost: Cost, name = 'f', min = 1): Family => ({
    name,
    isSteady: name.startsWith('steady'),
    size: { name: 'n', min, max: 1000 },
    time: (size, capMs) => (size < min || size > 1000 ? expect.fail(`no size ${size}`) : run(cost(size), capMs)),
  });
  return { family, timeStartup: (capMs: number) => run(0, capMs), msLeft: () => leftMs };
}

async function fitOf(cost: Cost, seed = '1', min = 1) {
  const { family, timeStartup, msLeft } = machine(seed, 6000);
  const settings = { size: 100, startupMs: STARTUP_MS, targetMs: 600, maxRounds: 30, msLeft };
  const curve = await measureCurve({ families: [], timeStartup }, family(cost, 'f', min), settings);
  expect(msLeft()).toBeGreaterThan(-1500);
  return fitCurve(curve, 1000);
}

describe('the exponent', () => {
  test.for<[string, number, Cost]>([
    ['n', 1, (n) => n / 4],
    ['n^1.5', 1.5, (n) => n ** 1.5 / 100],
    ['n^2', 2, (n) => n ** 2 / 1e4],
    ['n^2 log n', 2.15, (n) => (n ** 2 * Math.log(n)) / 1e4],
    ['n^3 after reading n^2', 3, (n) => n ** 3 / 1e5 + n ** 2 / 1e3],
    ['n^4', 4, (n) => n ** 4 / 1e4],
  ])('of %s', async ([, truth, cost]) => {
    for (let seed = 0; seed < 10; seed++) {
      const { shape, exponent = 0 } = await fitOf(cost, String(seed));
      expect(shape).toBe('power');
      expect(Math.abs(exponent - truth)).toBeLessThan(0.5);
    }
  });

  test.for<[string, Cost, number]>([
    ['explosive', (n) => 2 ** n / 1000, 1],
    ['too-fast', (n) => n / 1000, 1],
    ['too-slow', (n) => n ** 3, 50],
    ['irregular', (n) => (n > 400 && n < 600 ? 500 : n / 10), 1],
  ])('is not trusted where growth is %s', async ([shape, cost, min]) => {
    expect((await fitOf(cost, '1', min)).shape).toBe(shape);
  });
});

describe('scouting', () => {
  const worstOf = (costs: Record<string, Cost>) => {
    const { family, msLeft } = machine('1', 5000);
    const families = Object.entries(costs).map(([name, cost]) => family(cost, name));
    return scout(families, { startupMs: STARTUP_MS, msLeft, runMs: () => 600 });
  };
  const linear: Cost = (n) => n / 100;
  const square: Cost = (n) => n ** 2 / 1e4;

  test('finds a family that overtakes the others late', async () => {
    expect((await worstOf({ square, linear, cube: (n) => n ** 3 / 2e6 })).family?.name).toBe('cube');
  });

  test('tells apart two that are both too slow at first', async () => {
    const costs = { cube: (n: number) => n ** 3 / 1e4, linear, fourth: (n: number) => n ** 4 / 1e4 };
    expect((await worstOf(costs)).family?.name).toBe('fourth');
  });

  test('prefers a family without randomness, unless it is much cheaper', async () => {
    expect((await worstOf({ square, steady: (n) => 0.9 * square(n) })).family?.name).toBe('steady');
    expect((await worstOf({ square, steady: (n) => 0.3 * square(n) })).family?.name).toBe('square');
  });

  test('sets aside a family that crashes', async () => {
    const result = await worstOf({ broken: () => Number.NaN, square, linear });
    expect(result).toMatchObject({ family: { name: 'square' }, crashes: [{ family: 'broken' }] });
  });
});
