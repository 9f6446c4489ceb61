import { JudgeFault } from '../base/errors.ts';
import type { BuiltSubmission } from '../engine/built-submission.ts';
import type { CaseResult } from '../engine/result.ts';
import { runSuite } from '../engine/run-suite.ts';
import type { InputRecipe } from '../inputs/types.ts';
import type { TestCase } from '../problem/types.ts';
import type { Session } from '../session/session.ts';
import { buildSuite } from '../suite/suite.ts';
import type { MetFailure } from './result.ts';

/** What the suite says before the search begins. */
export interface Survey {
  slowest: TestCase;
  cpuMs: number;
  timedOut: boolean;
  /** The time of a tiny case. */
  startupMs: number;
  /** Of its slowest generated cases. */
  starts: InputRecipe[];
  failure?: MetFailure;
  warnings: string[];
}

const STARTS = 3;

export async function surveySuite(session: Session, submission: BuiltSubmission): Promise<Survey> {
  const { cases, warnings } = await buildSuite(submission, {
    onProgress: (done, total) => session.report({ stage: 'generating cases', done, total }),
  });
  const run = await runSuite(submission, cases, {
    groups: [],
    onCase: ({ name }, done) => session.report({ stage: 'timing the suite', done, total: cases.length, detail: name }),
  });
  const fault = run.cases.find(({ verdict }) => verdict === 'JE');
  if (fault) throw new JudgeFault('problem-code', `case ${fault.name}: ${fault.message}`);

  const ranked = run.cases.toSorted((a, b) => b.cpuMs - a.cpuMs);
  const { name, cpuMs, verdict } = ranked.find((result) => result.verdict === 'TLE') ?? (ranked[0] as CaseResult);
  const planned = (await submission.inputs.plan()).filter(({ size }) => size !== undefined);
  const starts = ranked.flatMap((result) => planned.find((each) => each.name === result.name) ?? []).slice(0, STARTS);
  return {
    slowest: cases.find((test) => test.name === name) as TestCase,
    cpuMs,
    timedOut: verdict === 'TLE',
    // The lower quartile: the very fastest run was lucky.
    startupMs: ranked[Math.floor(0.75 * ranked.length)]?.cpuMs ?? 0,
    starts,
    failure: run.failure?.verdict === 'TLE' ? undefined : run.failure,
    warnings: [...(await session.pool.info()).warnings, ...warnings, ...run.warnings],
  };
}
