export interface Point {
  size: number;
  cpuMs: number;
}

/** Times by rising size, start-up included. */
export interface Curve {
  startupMs: number;
  points: Point[];
}

/** `explosive` is faster than any likely power; `irregular` follows no power, and its exponent is only an average. */
export type Shape = 'power' | 'irregular' | 'explosive' | 'too-fast' | 'too-slow';

export interface Fit {
  shape: Shape;
  exponent?: number;
  /** The exponent is likely within this much of the curve's slope. */
  margin?: number;
  /** The time past start-up that the fit gives for a size. */
  workMsAt?(size: number): number;
}

/** On logarithmic axes, with the doubt in `y`. */
interface Sample {
  x: number;
  y: number;
  doubt: number;
}

interface Line {
  slope: number;
  error: number;
  /** The typical distance of a point from the line, in units of its doubt. */
  misfit: number;
  at(x: number): number;
}

const MIN_POINTS = 3;
const MAX_EXPONENT = 6.5;
/** What repeated runs leave of the noise: a share of the work, a share of the start-up, and the clock's own. */
const WORK_NOISE = 0.06;
const STARTUP_NOISE = 0.06;
const CLOCK_NOISE_MS = 0.03;
const MIN_WORK_MS = 1;
const MAX_MISFIT = 4;

/** Fits time = start-up + a × size^exponent. Points close to the start-up time count for little. */
export function fitCurve({ startupMs, points }: Curve): Fit {
  const noiseMs = CLOCK_NOISE_MS + STARTUP_NOISE * startupMs;
  const samples = points
    .map(({ size, cpuMs }) => ({ size, workMs: cpuMs - startupMs }))
    .filter(({ size, workMs }) => size > 0 && workMs > noiseMs)
    .map(({ size, workMs }) => ({
      x: Math.log(size),
      y: Math.log(workMs),
      doubt: Math.hypot(WORK_NOISE, noiseMs / workMs),
    }));
  if (points.length < MIN_POINTS) return { shape: 'too-slow' };
  const mostMs = Math.max(...points.map(({ cpuMs }) => cpuMs)) - startupMs;
  if (mostMs < Math.max(MIN_WORK_MS, 6 * noiseMs)) return { shape: 'too-fast' };
  if (samples.length < MIN_POINTS) return { shape: 'irregular' };

  const whole = fitLine(samples);
  if (whole.slope > MAX_EXPONENT) return { shape: 'explosive' };
  // Lesser terms, such as reading the input, flatten the low end: where the curve bends up, its top is nearer the truth.
  const upper = fitLine(samples.slice(-Math.max(MIN_POINTS, samples.length - 2)));
  const bend = upper.slope - whole.slope;
  const line = bend > 0 ? upper : whole;
  return {
    shape: whole.misfit > MAX_MISFIT ? 'irregular' : 'power',
    exponent: line.slope,
    margin: Math.hypot(2 * line.error, bend),
    workMsAt: (size) => Math.exp(line.at(Math.log(size))),
  };
}

/** Weighted least squares. */
function fitLine(samples: readonly Sample[]): Line {
  const sum = (term: (sample: Sample) => number): number =>
    samples.reduce((total, sample) => total + term(sample) / sample.doubt ** 2, 0);
  const [meanX, meanY] = [sum(({ x }) => x) / sum(() => 1), sum(({ y }) => y) / sum(() => 1)];
  const spread = sum(({ x }) => (x - meanX) ** 2);
  const slope = sum(({ x, y }) => (x - meanX) * (y - meanY)) / spread;
  const at = (x: number): number => meanY + slope * (x - meanX);
  const misfit = Math.sqrt(sum(({ x, y }) => (y - at(x)) ** 2) / (samples.length - 2));
  // A few points can line up by luck, so the scatter is never taken for less than a part of the usual noise.
  return { slope, error: Math.max(0.3, misfit) / Math.sqrt(spread), misfit, at };
}
