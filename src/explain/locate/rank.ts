import { plural } from '../../base/units.ts';
import type { Diagnosis, Suspect } from '../../engine/result.ts';
import { type EditSearch, shareOf, type Tally } from './search.ts';

interface Lead {
  line: number;
  score: number;
  why: string;
}

const MOST_LINES = 3;
/** A weaker lead is right too seldom to be worth a look. */
const LEAST = { score: 0.15, ofBest: 0.4 };
/** For the line of a crash or an overflow, which is often only where the mistake shows. */
const DIAGNOSED = 0.7;
/** Small weights, as powers: for a likely kind of edit, and for being tried on 20 inputs, since some do well by luck. */
const WEIGHTS = { prior: 0.02, tried: 0.25 };

/** The lines with the strongest leads. `fixed` has been confirmed. */
export function suspectsOf(search: EditSearch, text: string, diagnosis?: Diagnosis, fixed?: Tally): Suspect[] {
  const leads = search.tallies
    .filter(({ rung }) => rung > 1)
    .map((tally): Lead => {
      const { edit, failing } = tally;
      const sure = Math.min(1, failing.effects.length / Math.min(failing.reached.length, 20)) ** WEIGHTS.tried;
      const score = search.scoreOf(tally) * sure * edit.prior ** WEIGHTS.prior + Number(tally === fixed);
      return { line: edit.line, score, why: reasonOf(tally, search) };
    });
  if (diagnosis?.line && !diagnosis.file) leads.push({ line: diagnosis.line, score: DIAGNOSED, why: diagnosis.cause });
  const lines = text.split('\n');
  const best = Math.min(1, Math.max(...leads.map(({ score }) => score)));
  return leads
    .filter(({ score }) => score >= Math.max(LEAST.score, LEAST.ofBest * best))
    .sort((a, b) => b.score - a.score)
    .filter((lead, at, all) => all.findIndex(({ line }) => line === lead.line) === at)
    .slice(0, MOST_LINES)
    .map(({ line, why }) => ({ line, sourceLine: lines[line - 1]?.trim() ?? '', why }));
}

function reasonOf({ failing, passing }: Tally, search: EditSearch): string {
  const mended = Math.round(shareOf(failing, 'right') * failing.effects.length);
  const broken = Math.round((1 - shareOf(passing, 'right')) * passing.effects.length);
  if (mended === 0) return 'changes here affect the failing inputs more than the passing ones';
  const tried = failing.effects.length === failing.reached.length ? search.failing : failing.effects.length;
  const others =
    passing.effects.length === 0 ? '' : `, and breaks ${broken || 'none'} of ${passing.effects.length} that pass`;
  return `a small change here mends ${mended} of ${plural(tried, 'failing input')}${others}`;
}
