import type { PricedCount } from './conclude.ts';
import { type Curve, fitTimes } from './fit-times.ts';
import { CAP_FACTOR, findTop, type Measure, measureBelow } from './ladder.ts';
import type { Winner } from './race.ts';
import { Timings } from './timings.ts';

export interface TimingSettings {
  /** How long the largest run should take, past start-up. */
  targetMs: number;
  timeStartup(): Promise<number>;
  msLeft(): number;
  /** Whether the exponent must come from these times, which then get all the time that is left. */
  decides(curve: Curve): boolean;
}

const ROUNDS = { toReport: 2, toSettle: 5, most: 30 };
const SETTLED_MARGIN = 0.15;

/** Counts the steps at each size. One run of each is enough. */
export async function countCurve(measure: Measure, { series, rung }: Winner, targetMs: number): Promise<PricedCount[]> {
  const top = await findTop(measure, series, { from: rung, targetMs });
  const costs = top ? await measureBelow(measure, series, top, CAP_FACTOR * targetMs) : [];
  return costs.flatMap(({ size, counted, readingMs }) =>
    counted ? [{ size, steps: counted.steps, stepsMs: counted.ms, readingMs }] : [],
  );
}

/** Times the sizes in rounds, so that a slow spell of the machine falls on all of them alike. */
export async function timeCurve(measure: Measure, { series, rung }: Winner, settings: TimingSettings): Promise<Curve> {
  const { targetMs, timeStartup, msLeft, decides } = settings;
  const timings = new Timings();
  const recorded: Measure = async (...args) => {
    const cost = await measure(...args);
    if (cost && !cost.stop) timings.add(cost.size, cost.cpuMs);
    return cost;
  };
  const capMs = 1.5 * CAP_FACTOR * targetMs;
  const top = await findTop(recorded, series, { from: rung, targetMs });
  const sizes = (top ? await measureBelow(recorded, series, top, capMs) : []).map(({ size }) => size);

  for (let round = 1; ; round++) {
    timings.add(0, await timeStartup());
    // Its error is in every point, which matters where it is much of the time.
    if (timings.typical(0) > timings.typical(sizes.at(-1) ?? 0) / 5) timings.add(0, await timeStartup());
    const curve = timings.curve(sizes);
    const isSettled = round >= ROUNDS.toSettle && (fitTimes(curve).margin ?? 1) < SETTLED_MARGIN;
    const isEnough = decides(curve) ? isSettled || round >= ROUNDS.most : round >= ROUNDS.toReport;
    if (isEnough || !top || msLeft() < 2 * curve.startupMs) return curve;
    for (const size of sizes) if (msLeft() > timings.typical(size)) await recorded(series, size, capMs);
  }
}
