import { UsageError } from '../../base/errors.ts';
import { formatMs, formatScore } from '../../base/units.ts';
import { judgeSubmission } from '../../engine/engine.ts';
import type { CaseResult, SuiteResult } from '../../engine/result.ts';
import { infoOf } from '../../engine/submission.ts';
import type { OpenProblem } from '../../inputs/open-problem.ts';
import type { Language } from '../../language/types.ts';
import type { DeclaredSolution, TestCase } from '../../problem/types.ts';
import { VERDICTS } from '../../run/verdict.ts';
import { limitsFor } from '../../session/adjust.ts';
import type { ProblemOptions } from '../../session/options.ts';
import type { Session } from '../../session/session.ts';
import type { Check } from './result.ts';

export interface SolutionRun {
  solution: DeclaredSolution;
  check: Check;
  /** Missing if it could not be run. */
  ran?: { result: SuiteResult; language: Language; slowestMs: number; limitMs: number; stoppedAtMs: number };
}

/** Far enough past the limit to tell a clear TLE from a near miss. */
const OVERRUN = 1.25;

/** Judges one of a problem's solutions, and compares what it gets with what it declares. */
export async function runSolution(
  session: Session,
  open: OpenProblem,
  cases: TestCase[],
  solution: DeclaredSolution,
  options: ProblemOptions,
): Promise<SolutionRun> {
  const { name, verdicts, permitted } = solution;
  if (verdicts.length === 0)
    return {
      solution,
      check: { name, status: 'failed', message: `its verdict line names none of ${VERDICTS.slice(0, -2).join(', ')}` },
    };
  try {
    const source = await session.builder.read(solution);
    const limits = limitsFor(session, open.problem, source.language, options);
    const submission = { info: infoOf(source, name, open.problem.id), source, open, limits };
    const settings = { lanes: 1, all: permitted !== undefined, overrun: OVERRUN };
    const { result } = await judgeSubmission(session, submission, () => cases, settings);
    const slowestMs = result.cases.reduce((most, { cpuMs }) => Math.max(most, cpuMs), 0);
    const limitMs = limits.timeMs;
    const ran = { result, language: source.language, slowestMs, limitMs, stoppedAtMs: limitMs * OVERRUN };
    return { solution, ran, check: { name, ...compare(solution, result, slowestMs) } };
  } catch (error) {
    if (!(error instanceof UsageError && ['missing-toolchain', 'unknown-language'].includes(error.code))) throw error;
    return { solution, check: { name, status: 'skipped', message: error.message } };
  }
}

function compare(
  { verdicts, permitted }: DeclaredSolution,
  result: SuiteResult,
  slowestMs: number,
): Omit<Check, 'name'> {
  const { verdict, cases, failure, compileError } = result;
  const fault = cases.find((each) => each.verdict === 'JE');
  if (fault) return { status: 'fault', message: `JE on ${fault.name}: ${fault.message}` };

  const isAmong =
    (allowed: string[]) =>
    (each: CaseResult): boolean =>
      allowed.includes(each.verdict);
  const forbidden = permitted && cases.find((each) => !isAmong(permitted)(each));
  if (forbidden)
    return {
      status: 'failed',
      message: `got ${forbidden.verdict} on ${forbidden.name}, where only ${permitted.join(', ')} may be: ${forbidden.message}`,
    };

  const got = failure ? `${verdict} on ${failure.case}` : verdict === 'AC' ? `AC in ${formatMs(slowestMs)}` : verdict;
  const score = result.groups.length > 0 ? `, score ${formatScore(result.score)}` : '';
  if (permitted ? cases.some(isAmong(verdicts)) : verdicts.includes(verdict))
    return { status: 'passed', message: got + score };
  const detail = failure?.message ?? compileError?.split('\n').find((line) => /error/i.test(line));
  return {
    status: 'failed',
    message: `declares ${verdicts.join(' or ')}, but got ${got}${detail ? `: ${detail}` : ''}`,
  };
}
