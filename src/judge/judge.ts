import { basename } from 'node:path';
import { UsageError } from '../base/errors.ts';
import { didYouMean } from '../base/suggest.ts';
import { describeComparison } from '../check/comparison.ts';
import { loadCaseFile } from '../problem/case-files.ts';
import { doubtsOnSuite } from '../problem/checker-control.ts';
import type { Jury } from '../problem/jury.ts';
import { nameMatcher } from '../problem/patterns.ts';
import { buildSuite } from '../problem/suite.ts';
import type { Problem, TestCase } from '../problem/types.ts';
import type { SubmissionOptions } from '../session/options.ts';
import { type Session, withSession } from '../session/session.ts';
import { offering } from './choose-problem.ts';
import { enter, seedOf } from './entrant.ts';
import { type ExplainOptions, withExplanation } from './explain.ts';
import type { JudgeResult, SuiteResult } from './result.ts';
import { roundMs, runSuite } from './run-suite.ts';
import type { SkipOptions } from './skipping.ts';

export interface JudgeOptions extends SubmissionOptions, SkipOptions, ExplainOptions {
  /** Run only the cases of these names; `*` stands for anything. */
  only?: string[];
}

/** Runs a submission on a problem's suite. A rejected submission is a result; a wrong call or a JE before the first run throws. */
export function judge(options: JudgeOptions): Promise<JudgeResult> {
  return withSession(options, (session) => judgeIn(session, options));
}

export async function judgeIn(session: Session, options: JudgeOptions): Promise<JudgeResult> {
  const started = performance.now();
  const { info, examiner, compileError } = await enter(session, options).catch(offering('--cases DIR'));
  const runner = await session.pool.info();
  const finish = (result: SuiteResult, warnings: string[] = []): JudgeResult => ({
    ...info,
    ...result,
    warnings: [...runner.warnings, ...warnings, ...result.warnings],
    limits: examiner?.limits,
    checkedBy: examiner && describeChecking(examiner.jury.problem),
    canScale: examiner && Boolean(examiner.jury.problem.modules.format && !examiner.jury.problem.interactor),
    confined: runner.confined,
    elapsedMs: roundMs(performance.now() - started),
  });
  if (!examiner) return finish(compileFailure(compileError));

  const suite = await buildSuite(examiner.jury, {
    seed: seedOf(options),
    onProgress: (done, total) => session.report({ stage: 'generating cases', done, total }),
  });
  const cases = options.only ? select(suite.cases, options.only) : suite.cases;
  let failed: string | undefined;
  const result = await runSuite(examiner, cases, {
    all: options.all,
    failFast: options.failFast,
    groups: options.only && [],
    onCase({ name, verdict }, done) {
      if (verdict !== 'AC') failed ??= `${verdict} on ${name}`;
      session.report({ stage: 'judging', done, total: cases.length, detail: failed ?? name });
    },
  });
  if (result.failure) session.report({ stage: 'looking into the failure', detail: failed });
  const doubts =
    result.verdict === 'AC'
      ? await doubtsOnSuite(examiner.jury, cases)
      : await doubtsOnInput(examiner.jury, cases, result);
  return withExplanation(examiner, finish(result, [...suite.warnings, ...doubts]), options);
}

/** A right program may fail on a mistyped input. */
async function doubtsOnInput(jury: Jury, cases: TestCase[], { failure }: SuiteResult): Promise<string[]> {
  const test = cases.find(({ name, kind }) => name === failure?.case && kind === 'stored');
  if (!test || !jury.problem.modules.format) return [];
  const flaw = await jury.formatFlawIn(test.inputPath, await loadCaseFile(test.inputPath));
  return flaw ? [`the failing input is itself invalid: ${flaw}`] : [];
}

export function compileFailure(compileError: string): SuiteResult {
  return { verdict: 'CE', cases: [], score: 0, maxScore: 100, groups: [], compileError, warnings: [] };
}

export function describeChecking({ interactor, checker, comparison }: Problem): string {
  const referee = interactor ?? checker;
  return referee
    ? `${interactor ? 'interactor' : 'checker'} ${basename(referee.path)}`
    : describeComparison(comparison);
}

function select(cases: TestCase[], patterns: string[]): TestCase[] {
  const names = cases.map(({ name }) => name);
  const unmatched = patterns.find((pattern) => !names.some(nameMatcher([pattern])));
  if (unmatched !== undefined)
    throw new UsageError('unknown-case', `no case is named "${unmatched}"${didYouMean(unmatched, names)}`);
  const matches = nameMatcher(patterns);
  return cases.filter(({ name }) => matches(name));
}
