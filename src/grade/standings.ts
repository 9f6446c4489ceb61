import { naturalOrder } from '../base/files.ts';
import { remember } from '../base/memo.ts';
import type { GradedSubmission } from './result.ts';

export interface Standing {
  contestant: string;
  solved: number;
  score: number;
  /** By problem, the submission that counts. */
  best: Map<string, GradedSubmission>;
}

/** Each contestant's best submission to each problem, the highest total first. */
export function standingsOf(submissions: readonly GradedSubmission[]): Standing[] {
  const byContestant = new Map<string, Standing['best']>();
  for (const row of submissions) {
    const best = remember(byContestant, row.contestant, () => new Map());
    if (row.problem === null) continue;
    const rival = best.get(row.problem);
    if (!rival || advantage(row, rival) > 0) best.set(row.problem, row);
  }
  const standings = [...byContestant].map(([contestant, best]): Standing => {
    const rows = [...best.values()];
    const solved = rows.filter(({ verdict }) => verdict === 'AC').length;
    return { contestant, solved, score: rows.reduce((sum, { score }) => sum + score, 0), best };
  });
  return standings.sort((a, b) => b.score - a.score || b.solved - a.solved || naturalOrder(a.contestant, b.contestant));
}

function advantage(a: GradedSubmission, b: GradedSubmission): number {
  return a.score - b.score || Number(a.verdict === 'AC') - Number(b.verdict === 'AC') || a.passed - b.passed;
}
