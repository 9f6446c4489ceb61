import type { Ruling } from '../../run/verdict.ts';
import { type Course, type Family, sizeIn } from './families.ts';
import { type Curve, fitCurve, type Point } from './fit.ts';

export interface CurveSettings {
  /** A first guess at the largest size to time. */
  size: number;
  startupMs: number;
  /** How long the largest run should take, past start-up. */
  targetMs: number;
  maxRounds: number;
  msLeft(): number;
  onRun?(size: number): void;
}

export interface Measured extends Curve {
  /** The smallest size at which a run did not finish. */
  stop?: Ruling & { size: number };
}

const POINTS = 6;
/** The smallest size should take about this much less than the largest: lower down, the lesser terms take over. */
const TIME_SPAN = 16;
const CAP_FACTOR = 2;
const MIN_ROUNDS = 5;
const SETTLED_MARGIN = 0.1;

/** Times a ladder of sizes in rounds, so that a slow spell of the machine falls on all sizes alike. */
export async function measureCurve(course: Course, family: Family, settings: CurveSettings): Promise<Measured> {
  const { startupMs, targetMs, maxRounds, msLeft } = settings;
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
    points: sizes.flatMap((size): Point[] => {
      const times = samples.get(size);
      return times ? [{ size, cpuMs: typical(times) }] : [];
    }),
  });
  for (let round = 1; round <= maxRounds && sizes.length > 0; round++) {
    for (const size of sizes) {
      const times = samples.get(size);
      const isDue = times ? times.length < round && msLeft() > typical(times) : msLeft() > -capMs;
      if (isDue) await time(size, 1.5 * capMs);
    }
    if (msLeft() < startupMs) break;
    startups.push((await course.timeStartup(capMs)).ms);
    if (round >= MIN_ROUNDS && (fitCurve(curve()).margin ?? 1) < SETTLED_MARGIN) break;
  }
  return { ...curve(), stop };
}

type Timer = (size: number) => Promise<number | undefined>;

async function chooseSizes(family: Family, settings: CurveSettings, time: Timer): Promise<number[]> {
  const top = await findTop(family, settings, time);
  if (!top) return [];
  const below = sizeIn(family, top.size / 1.5);
  const belowMs = below < top.size && settings.msLeft() > 0 ? await time(below) : undefined;
  const slope = belowMs ? Math.log(top.workMs / belowMs) / Math.log(top.size / below) : 2;
  const bottom = Math.min(top.size / TIME_SPAN ** (1 / Math.max(2, slope)), top.size - POINTS + 1);
  const ratio = top.size / sizeIn(family, bottom);
  const ladder = Array.from({ length: POINTS }, (_, step) => top.size * ratio ** (step / (POINTS - 1) - 1));
  return [...new Set(ladder.map((size) => sizeIn(family, size)))];
}

/** The size at which a run takes about the target time, or else the largest at which it finishes. */
async function findTop(
  family: Family,
  { size: first, targetMs, msLeft }: CurveSettings,
  time: Timer,
): Promise<{ size: number; workMs: number } | undefined> {
  let best: { size: number; workMs: number } | undefined;
  let [size, ceiling] = [sizeIn(family, first), family.size.max + 1];
  const lateAt = msLeft() / 2;
  while (size > (best?.size ?? family.size.min - 1) && size < ceiling && msLeft() > (best ? lateAt : -targetMs)) {
    const workMs = await time(size);
    if (workMs === undefined) {
      ceiling = size;
      size = sizeIn(family, best ? Math.sqrt(best.size * size) : Math.floor(size / 1.6));
      continue;
    }
    const slope = best ? Math.log(workMs / best.workMs) / Math.log(size / best.size) : 3;
    best = { size, workMs };
    if (workMs > targetMs / 2) break;
    const aim = size * Math.min(3, (targetMs / workMs) ** (1 / Math.max(2, slope)));
    size = sizeIn(family, Math.max(size + 1, aim < ceiling ? aim : Math.sqrt(size * ceiling)));
  }
  return best;
}

/** Noise only adds time, so the slower half is dropped. The least alone would favour short runs, which can slip by it. */
export function typical(times: readonly number[]): number {
  const quickest = times.toSorted((a, b) => a - b).slice(0, Math.ceil(times.length / 2));
  return quickest.reduce((sum, ms) => sum + ms, 0) / quickest.length;
}
