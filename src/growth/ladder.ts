import type { Cost } from '../engine/meter.ts';
import type { Series } from './series.ts';

export interface SizedCost extends Cost {
  size: number;
}

/** Measures a program on a series at one size. Undefined if there is no valid input there. */
export type Measure = (series: Series, size: number, capMs: number) => Promise<SizedCost | undefined>;

export interface Top {
  /** How many rungs lie above it. */
  rung: number;
  cost: SizedCost;
}

/** Sizes are taken from a fixed ladder, so that every stage can use the inputs of the others. */
const RUNG_RATIO = 2 ** (1 / 3);
const POINTS = 6;
const MOST_RUNGS_AT_ONCE = 6;
/** Below this power, neighbouring rungs differ too little in cost, and every other one is skipped. */
const SHALLOW = 2.5;
/** A run may take this many times its target. */
export const CAP_FACTOR = 2;

/** Rung 0 is the largest size. */
export function sizeAt({ size }: Series, rung: number): number {
  return Math.max(size.min, 1, Math.round(size.max / RUNG_RATIO ** rung));
}

export function rungNear({ size }: Series, wanted: number): number {
  return Math.max(0, Math.round(Math.log(size.max / wanted) / Math.log(RUNG_RATIO)));
}

/**
 * The rung, from `highest` down, on which a run costs about `targetMs`; or else the highest on which it finishes.
 * Undefined if it finishes on none.
 */
export async function findTop(
  measure: Measure,
  series: Series,
  { from, highest = 0, targetMs }: { from: number; highest?: number; targetMs: number },
): Promise<Top | undefined> {
  const lowest = rungNear(series, sizeAt(series, Number.POSITIVE_INFINITY));
  let top: Top | undefined;
  let ceiling = highest;
  for (let rung = Math.min(from, lowest); rung < (top?.rung ?? lowest + 1); ) {
    const size = sizeAt(series, rung);
    const cost = await measure(series, size, CAP_FACTOR * targetMs);
    if (!cost || cost.stop) {
      ceiling = rung + 1;
      // Far down from a large size, and gently from a small one.
      const below = Math.min(lowest, rungNear(series, size ** 0.8));
      rung = Math.max(ceiling, top ? Math.ceil((rung + top.rung) / 2) : below);
      continue;
    }
    const power = top ? Math.max(1.5, powerBetween(top.cost, cost)) : 3;
    const rise = Math.log(targetMs / priceOf(cost)) / power / Math.log(RUNG_RATIO);
    top = { rung, cost };
    // A time at full size needs no projection, which is worth a longer run.
    rung = Math.max(ceiling, rung - Math.min(MOST_RUNGS_AT_ONCE, Math.floor(rise + (rung <= rise + 1 ? 0.5 : 0))));
  }
  return top;
}

/** The runs of a curve that ends at `top`, by rising size. */
export async function measureBelow(measure: Measure, series: Series, top: Top, capMs: number): Promise<SizedCost[]> {
  const at = (rung: number): Promise<SizedCost | undefined> => measure(series, sizeAt(series, rung), capMs);
  const second = await at(top.rung + 2);
  const stride = top.cost.size > 100 && second && powerBetween(second, top.cost) < SHALLOW ? 2 : 1;
  const costs = new Map([[top.cost.size, top.cost]]);
  for (let point = 1; point < POINTS; point++) {
    const cost = point * stride === 2 ? second : await at(top.rung + point * stride);
    if (cost && !cost.stop && !costs.has(cost.size)) costs.set(cost.size, cost);
  }
  return [...costs.values()].reverse();
}

function priceOf({ workMs, readingMs }: Cost): number {
  return Math.max(1e-3, workMs + readingMs);
}

function powerBetween(low: SizedCost, high: SizedCost): number {
  return low.size < high.size ? Math.log(priceOf(high) / priceOf(low)) / Math.log(high.size / low.size) : 0;
}
