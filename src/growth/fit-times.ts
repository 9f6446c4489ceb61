import { type Fit, MAX_EXPONENT, MIN_POINTS } from './fit.ts';
import { fitTerms, type Model, type Sample } from './least-squares.ts';

export interface Point {
  size: number;
  cpuMs: number;
}

/** Times by rising size, start-up included. */
export interface Curve {
  startupMs: number;
  points: Point[];
  /** How far each time may be off, as a share of it. */
  noise: number;
}

export interface TimeFit extends Fit {
  /** The fitted time past start-up at the largest size. */
  topWorkMs?: number;
}

const EXPONENTS = Array.from({ length: 800 }, (_, index) => (index + 1) / 100);
/** Work counts only if it is at least this long, and this share of the start-up. */
const MIN_WORK_MS = 1;
const MIN_WORK_SHARE = 0.3;
const CLOCK_NOISE_MS = 0.02;
/** How far a real program strays from its law at the largest size, through caches and rounding. */
const STRAY = 0.03;
const MAX_MISFIT = 4;
/** A leading term with less of the largest time than this may be no more than a cache running out. */
const MIN_LEADING_SHARE = 0.5;
/** Higher powers are so rare that a bend there is more likely noise. */
const MAX_MIXED_POWER = 4;

/** Fits time = start-up + a × size^exponent. Where the series goes on to `maxSize`, so may the fit. */
export function fitTimes(curve: Curve, maxSize = 0): TimeFit {
  const top = curve.points.at(-1);
  if (!top || curve.points.length < MIN_POINTS) return { shape: 'too-slow' };
  const mostMs = Math.max(...curve.points.map(({ cpuMs }) => cpuMs)) - curve.startupMs;
  if (mostMs < Math.max(MIN_WORK_MS, MIN_WORK_SHARE * curve.startupMs))
    return { shape: top.size < maxSize ? 'too-slow' : 'too-fast' };

  const samples = samplesOf(curve, top.size);
  const singles = EXPONENTS.flatMap((exponent) => fitTerms(samples, [exponent]) ?? []);
  if (singles.length === 0) return { shape: 'irregular' };
  const single = bestOf(singles);
  const slope = slopeAt(single, 1);
  if (slope > MAX_EXPONENT) return { shape: 'explosive' };

  const model = withLesserTerm(single, samples) ?? single;
  // The leading term gains on the lesser as the size rises, but the fit is trusted only a little past its points.
  const exponent = slopeAt(model, Math.min(2, Math.max(1, maxSize / top.size)));
  const scatter = model.cost / (samples.length - 3);
  const plausible = singles.filter(({ cost }) => cost <= single.cost + 4 * Math.max(0.25, scatter));
  const spread = (slopeAt(plausible.at(-1) ?? single, 1) - slopeAt(plausible[0] ?? single, 1)) / 2;
  return {
    shape: scatter > MAX_MISFIT ** 2 ? 'irregular' : 'power',
    exponent,
    margin: Math.hypot(spread, (exponent - slope) / 2),
    topWorkMs: model.terms.reduce((sum, { ms }) => sum + ms, 0),
  };
}

/** Start-up is the time at size 0. Small sizes stray further from the law, and so count for less. */
function samplesOf({ startupMs, points, noise }: Curve, topSize: number): Sample[] {
  return [{ size: 0, cpuMs: startupMs }, ...points].map(({ size, cpuMs }) => ({
    x: size / topSize,
    ms: cpuMs,
    doubtMs: Math.hypot(CLOCK_NOISE_MS, noise * cpuMs, size && (STRAY * (cpuMs - startupMs) * topSize) / size),
  }));
}

/** A lesser term, such as reading the input, flattens the curve. Two whole powers have no more freedom than one free power. */
function withLesserTerm(single: Model, samples: readonly Sample[]): Model | undefined {
  const power = Math.ceil(slopeAt(single, 1));
  const model = power > 1 && power <= MAX_MIXED_POWER ? fitTerms(samples, [power, power - 1]) : undefined;
  const isLikely = model && model.cost <= single.cost + 1 && slopeAt(model, 1) - (power - 1) >= MIN_LEADING_SHARE;
  return isLikely ? model : undefined;
}

function bestOf(models: readonly Model[]): Model {
  return models.reduce((best, model) => (model.cost < best.cost ? model : best));
}

/** On logarithmic axes, without the start-up. */
function slopeAt({ terms }: Model, x: number): number {
  const sum = (factor: (exponent: number) => number): number =>
    terms.reduce((total, { exponent, ms }) => total + factor(exponent) * ms * x ** exponent, 0);
  return sum((exponent) => exponent) / sum(() => 1);
}
