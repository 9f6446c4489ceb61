import { mapConcurrently } from '../base/lanes.ts';
import { CAP_FACTOR, findTop, type Measure, rungNear, type SizedCost, sizeAt } from './ladder.ts';
import type { Series } from './series.ts';

export interface RaceSettings {
  /** What one round may cost, and one run in it. */
  roundMs: number;
  runMs: number;
  lanes: number;
  isLate(): boolean;
}

export interface Winner {
  series: Series;
  /** One on which a run takes a fair time. */
  rung: number;
}

interface Entry {
  series: Series;
  /** Infinite if the run was stopped. */
  workMs: number;
}

const FINALISTS = 3;
/** The less that a series draws at random, the smoother its curve, so another must be this much heavier to win. */
const BONUS = { steady: 2.5, shaped: 1.5, loose: 1 };
/** Making inputs of every kind costs more than running them, so the first round keeps to this power of the largest size. */
const FIRST_ROUND_POWER = 0.85;

/**
 * Finds the series that costs the program most. All run at one size; then the heaviest few share the time of the next
 * round, at the size that their leader allows. Undefined if the program finishes on none.
 */
export async function race(
  measure: Measure,
  all: readonly Series[],
  settings: RaceSettings,
): Promise<Winner | undefined> {
  const { roundMs, runMs, lanes, isLate } = settings;
  let field = [...all];
  let rung = Math.max(...all.map((series) => rungNear(series, series.size.max ** FIRST_ROUND_POWER)));
  for (let highest = rung, [leader] = field; leader; [leader] = field) {
    if (field.length === 1 || isLate()) return { series: leader, rung };
    const capMs = Math.min(CAP_FACTOR * runMs, roundMs / field.length);
    const top = await findTop(measure, leader, { from: rung, highest, targetMs: capMs / CAP_FACTOR / 1.5 });
    if (!top) {
      if (isTooHeavy(await measure(leader, sizeAt(leader, Number.POSITIVE_INFINITY), capMs)))
        return { series: leader, rung };
      field.shift();
      continue;
    }
    rung = top.rung;
    const costs = await mapConcurrently(field, lanes, async (series) =>
      series === leader ? top.cost : measure(series, sizeAt(series, top.rung), capMs),
    );
    const ranked = await rank(field, costs);
    const stopped = ranked.filter(({ workMs }) => workMs === Number.POSITIVE_INFINITY).length;
    const isFinal = rung === 0 || highest === 0;
    const kept = stopped > 1 || isFinal ? Math.max(1, stopped) : Math.max(FINALISTS, Math.ceil(ranked.length / 4));
    field = ranked.slice(0, kept).map(({ series }) => series);
    highest = 0;
  }
  return undefined;
}

/** The heaviest first. A crash says nothing about cost, and leaves the race. */
async function rank(field: readonly Series[], costs: readonly (SizedCost | undefined)[]): Promise<Entry[]> {
  const entries: (Entry & { bonus: number })[] = [];
  for (const [index, series] of field.entries()) {
    const cost = costs[index];
    if (!cost || (cost.stop && !isTooHeavy(cost))) continue;
    const bonus = BONUS[await series.regularity()];
    const workMs = cost.stop ? Number.POSITIVE_INFINITY : cost.workMs * bonus;
    entries.push({ series, workMs, bonus });
  }
  return entries.sort((a, b) => b.workMs - a.workMs || b.bonus - a.bonus);
}

/** It ran out of time, memory or output. */
function isTooHeavy(cost: SizedCost | undefined): boolean {
  return cost?.stop !== undefined && cost.stop.verdict !== 'RE';
}
