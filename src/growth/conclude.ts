import type { Fit } from './fit.ts';
import { type Count, fitCounts, projectSteps } from './fit-counts.ts';
import { type Curve, fitTimes } from './fit-times.ts';

/** A count, and how long at most its steps and the reading of its input should take. */
export interface PricedCount extends Count {
  stepsMs: number;
  readingMs: number;
}

export interface Conclusion extends Fit {
  isCounted: boolean;
  /** The time at the largest size. */
  projectedMs?: number;
}

/** Time that the steps leave unexplained by this much, and whose power is this much higher, is work that they missed. */
const MISSED = { leastMs: 60, power: 0.5 };

/** The steps decide the exponent, unless there are too few counts or they have missed most of the work. */
export function conclude(counts: readonly PricedCount[], times: Curve, maxSize: number): Conclusion {
  const [byCount, byTime] = [fitCounts(counts, maxSize), fitTimes(times, maxSize)];
  const last = times.points.at(-1);
  const measuredMs = last?.size === maxSize ? last.cpuMs : undefined;
  const isSteeper = steepnessOf(byTime) > steepnessOf(byCount) + MISSED.power;
  if (byCount.shape === 'too-slow' || (isSteeper && unexplainedMs(counts, times) > MISSED.leastMs)) {
    const { exponent, topWorkMs = 0 } = byTime;
    const fittedMs = last && exponent && times.startupMs + topWorkMs * (maxSize / last.size) ** exponent;
    return { ...byTime, isCounted: false, projectedMs: measuredMs ?? fittedMs };
  }
  const projectedMs = byCount.exponent === undefined ? undefined : projectTime(counts, times, maxSize);
  return { ...byCount, isCounted: true, projectedMs: measuredMs ?? projectedMs };
}

/** What a step adds is taken between two sizes, which leaves out a JIT compiler's warm-up. */
function projectTime(counts: readonly Count[], { points, startupMs }: Curve, size: number): number | undefined {
  const last = points.at(-1);
  if (!last) return undefined;
  const lastSteps = projectSteps(counts, last.size);
  const first = points.findLast(({ size: below }) => projectSteps(counts, below) < lastSteps / 3) ?? last;
  const [fromMs, fromSteps] = first === last ? [startupMs, 0] : [first.cpuMs, projectSteps(counts, first.size)];
  const stepMs = Math.max(0, last.cpuMs - fromMs) / Math.max(1, lastSteps - fromSteps);
  return last.cpuMs + stepMs * (projectSteps(counts, size) - lastSteps);
}

function unexplainedMs(counts: readonly PricedCount[], { points, startupMs }: Curve): number {
  const [counted, timed] = [counts.at(-1), points.at(-1)];
  if (!counted || !timed) return 0;
  const ratio = projectSteps(counts, timed.size) / projectSteps(counts, counted.size) || 1;
  return (
    timed.cpuMs - startupMs - 2 * Math.max(ratio, timed.size / counted.size) * (counted.stepsMs + counted.readingMs)
  );
}

function steepnessOf({ shape, exponent = 0 }: Fit): number {
  return shape === 'explosive' ? Number.POSITIVE_INFINITY : exponent;
}
