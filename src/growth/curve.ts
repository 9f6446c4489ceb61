import type { Ruling } from '../run/verdict.ts';
import { type Course, type Family, sizeIn, stepDown } from './families.ts';
import { type Curve, fitCurve, type Point } from './fit.ts';

export interface CurveSettings {
  /** A first guess at the largest size to time. */
  size: number;
  startupMs: number;
  /** How long the largest run should take, past start-up. */
  targetMs: number;
  /** These are run whatever the time. */
  minRounds?: number;
  maxRounds: number;
  msLeft(): number;
  onRun?(size: number): void;
}

export interface Measured extends Curve {
  /** The smallest size at which a run did not finish. */
  stop?: Ruling & { size: number };
}

const POINTS = 5;
/** The smallest size should take about this much less than the largest: lower down, the lesser terms take over. */
const TIME_SPAN = 16;
/** Over a narrower range of sizes, a little noise is a large error in the exponent. */
const MIN_SIZE_SPAN = 2.4;
const EXPLOSIVE_SLOPE = 8;
/** Assumed until some run has been repeated, and the least that is ever assumed. */
const USUAL_NOISE = 0.1;
const MIN_NOISE = 0.01;
const CAP_FACTOR = 2;
const SETTLED_ROUNDS = 5;
const SETTLED_MARGIN = 0.15;

/** Times a ladder of sizes in rounds, so that a slow spell of the machine falls on all sizes alike. */
export async function measureCurve(course: Course, family: Family, settings: CurveSettings): Promise<Measured> {
  const { startupMs, targetMs, minRounds = 1, maxRounds, msLeft } = settings;
  const capMs = 1.5 * startupMs + CAP_FACTOR * targetMs;
  const samples = new Map<number, number[]>();
  const startups = [startupMs];
  let stop: Measured['stop'];
  const time = async (size: number, patienceMs = capMs): Promise<number | undefined> => {
    settings.onRun?.(size);
    const reading = await family.time(size, patienceMs);
    if (!reading.stop) {
      samples.set(size, [...(samples.get(size) ?? []), reading.ms]);
      return Math.max(1e-3, reading.ms - startupMs);
    }
    if (!stop || size < stop.size) stop = { ...reading.stop, size };
    return undefined;
  };

  const sizes = await chooseSizes(family, settings, time);
  const curve = (): Curve => ({
    startupMs: typical(startups),
    noise: noiseOf([startups, ...samples.values()]),
    points: sizes.flatMap((size): Point[] => {
      const times = samples.get(size);
      return times ? [{ size, cpuMs: typical(times) }] : [];
    }),
  });
  for (let round = 1; round <= maxRounds && sizes.length > 0; round++) {
    for (const size of sizes) {
      const times = samples.get(size) ?? [];
      const isDue = times.length < round && size < (stop?.size ?? Number.POSITIVE_INFINITY);
      if (isDue && (round <= minRounds || msLeft() > typical(times))) await time(size, 1.5 * capMs);
    }
    if (round >= minRounds && msLeft() < 2 * startupMs) break;
    startups.push((await course.timeStartup(capMs)).ms);
    // Its error is in every point, which matters where it is much of the time.
    if (startupMs > (curve().points.at(-1)?.cpuMs ?? 0) / 5) startups.push((await course.timeStartup(capMs)).ms);
    if (round >= SETTLED_ROUNDS && (fitCurve(curve()).margin ?? 1) < SETTLED_MARGIN) break;
  }
  return { ...curve(), stop };
}

type Timer = (size: number) => Promise<number | undefined>;

async function chooseSizes(family: Family, settings: CurveSettings, time: Timer): Promise<number[]> {
  const top = await findTop(family, settings, time);
  if (!top) return [];
  const below = sizeIn(family, top.size / (top.size > 20 ? 1.8 : 1.2));
  const belowMs = below < top.size ? await time(below) : undefined;
  const slope = belowMs ? Math.log(top.workMs / belowMs) / Math.log(top.size / below) : 2;
  const span = Math.max(TIME_SPAN ** (1 / Math.max(2, slope)), slope < EXPLOSIVE_SLOPE ? MIN_SIZE_SPAN : 1);
  const bottom = Math.min(top.size / span, top.size - POINTS + 1);
  const ratio = top.size / sizeIn(family, bottom);
  const ladder = Array.from({ length: POINTS }, (_, step) => top.size * ratio ** (step / (POINTS - 1) - 1));
  // The run that gave the slope need not be wasted.
  const isByBelow = (size: number): boolean => Math.abs(Math.log(size / below)) < Math.log(ratio) / (2 * POINTS);
  const sizes = ladder.map((size) => (isByBelow(size) ? below : size));
  const aligns = slope < EXPLOSIVE_SLOPE && top.size < family.size.max;
  return [...new Set(sizes.map((size) => sizeIn(family, aligns ? aligned(size) : size)))];
}

/** A pattern of lanes and walls fits some small sizes better than others. Sizes of the form 4k + 1 fit most alike. */
function aligned(size: number): number {
  return size > 10 && size < 80 ? 4 * Math.round((size - 1) / 4) + 1 : size;
}

/** The size at which a run takes about the target time, or else the largest at which it finishes. */
async function findTop(
  family: Family,
  { size: first, startupMs, targetMs, msLeft }: CurveSettings,
  time: Timer,
): Promise<{ size: number; workMs: number } | undefined> {
  let best: { size: number; workMs: number } | undefined;
  let [size, ceiling] = [sizeIn(family, first), Number.POSITIVE_INFINITY];
  const lateAt = msLeft() / 2;
  // Late or not, it goes on until there is some work to measure.
  const isWorthIt = (): boolean => (best?.workMs ?? 0) < targetMs / 3 || msLeft() > lateAt;
  while (size > (best?.size ?? family.size.min - 1) && size < ceiling && isWorthIt()) {
    const workMs = await time(size);
    if (workMs === undefined) {
      ceiling = size;
      size = sizeIn(family, best ? Math.sqrt(best.size * size) : stepDown(size));
      continue;
    }
    const slope = best ? Math.log(workMs / best.workMs) / Math.log(size / best.size) : 3;
    best = { size, workMs };
    // A time at full size needs no projection, which is worth a longer run.
    const { max } = family.size;
    if (size < max && max < ceiling && workMs * (max / size) ** Math.max(2, slope) < 1.3 * targetMs) {
      size = max;
      continue;
    }
    if (workMs > targetMs / 2 || ceiling < 1.1 * size) break;
    const aim = size * Math.min(3, (targetMs / workMs) ** (1 / Math.max(workMs < startupMs ? 3 : 2, slope)));
    size = sizeIn(family, Math.max(size + 1, aim < ceiling ? aim : Math.sqrt(size * ceiling)));
  }
  return best;
}

/** Noise only adds time, so the slower half is dropped. The least alone would favour short runs, which can slip by it. */
export function typical(times: readonly number[]): number {
  const quickest = times.toSorted((a, b) => a - b).slice(0, Math.ceil(times.length / 2));
  return mean(quickest);
}

/** The likely error of a `typical` time as a share of it, from how repeated runs differ. */
function noiseOf(series: readonly number[][]): number {
  const repeated = series.filter((times) => times.length > 1);
  if (repeated.length === 0) return USUAL_NOISE;
  const errors = repeated.map((times) => (mean(times) / typical(times) - 1) / Math.sqrt(times.length));
  return Math.max(MIN_NOISE, 1.5 * mean(errors));
}

function mean(values: readonly number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}
