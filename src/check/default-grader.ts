import type { Verdict } from '../run/verdict.ts';

/** The result of a case or a folder of cases, as the graders of the legacy ICPC format exchange it. */
export interface Grade {
  verdict: Verdict;
  score: number;
}

const SCORE_MODES = ['sum', 'avg', 'min', 'max'] as const;
const VERDICT_MODES = ['worst_error', 'no_errors', 'first_error', 'always_accept'];
export const GRADER_FLAGS: string[] = [...SCORE_MODES, ...VERDICT_MODES, 'ignore_sample', 'accept_if_any_accepted'];
const WORST_FIRST: Verdict[] = ['JE', 'RE', 'MLE', 'TLE', 'OLE', 'WA', 'PE', 'SKIP'];

type ScoreMode = (typeof SCORE_MODES)[number];

/** What the default grader makes of the results in one folder. */
export function gradeByDefault(all: Grade[], flags: readonly string[]): Grade {
  const grades = flags.includes('ignore_sample') ? all.slice(-1) : all;
  const verdicts = grades.map(({ verdict }) => verdict);
  const scores = grades.map(({ score }) => score);
  return { verdict: verdictOf(verdicts, flags), score: aggregate(scoreModeOf(flags), scores) };
}

export function scoreModeOf(flags: readonly string[]): ScoreMode {
  return flags.findLast((flag): flag is ScoreMode => SCORE_MODES.includes(flag as ScoreMode)) ?? 'sum';
}

/** Whether a folder may be accepted in spite of a rejected part. */
export function isLenient(flags: readonly string[]): boolean {
  return flags.includes('accept_if_any_accepted') || verdictModeOf(flags) === 'always_accept';
}

export function aggregate(mode: ScoreMode, scores: number[]): number {
  if (mode === 'min' || mode === 'max') return scores.reduce((a, b) => Math[mode](a, b));
  return scores.reduce((sum, score) => sum + score, 0) / (mode === 'avg' ? scores.length : 1);
}

function verdictOf(verdicts: Verdict[], flags: readonly string[]): Verdict {
  const mode = verdictModeOf(flags);
  if (mode === 'always_accept' || (flags.includes('accept_if_any_accepted') && verdicts.includes('AC'))) return 'AC';
  if (mode === 'first_error') return verdicts.find((verdict) => verdict !== 'AC') ?? 'AC';
  return WORST_FIRST.find((verdict) => verdicts.includes(verdict)) ?? 'AC';
}

function verdictModeOf(flags: readonly string[]): string | undefined {
  return flags.findLast((flag) => VERDICT_MODES.includes(flag));
}
