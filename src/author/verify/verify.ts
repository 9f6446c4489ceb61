import { JudgeFault, UsageError } from '../../base/errors.ts';
import { mapConcurrently } from '../../base/lanes.ts';
import type { Problem } from '../../problem/types.ts';
import { baseLimits, namedProblem, requireProblem } from '../../session/adjust.ts';
import { givesInputs } from '../../session/given-inputs.ts';
import type { ProblemOptions, SessionOptions } from '../../session/options.ts';
import { type Session, withSession } from '../../session/session.ts';
import { buildSuite } from '../../suite/suite.ts';
import { checkAnswers, checkBruteForce, checkDeterminism, checkHashes, checkInputs } from './data-checks.ts';
import { caughtByOneCase, idlePatterns, suggestTimeLimit, unreachedBounds } from './quality.ts';
import type { ProblemVerification, VerifyResult } from './result.ts';
import { runSolution } from './solutions.ts';

export interface VerifyOptions extends SessionOptions, Omit<ProblemOptions, 'cases' | 'seed'> {
  /** Record the generated suite's hashes. */
  update?: boolean;
  /** False leaves out the solutions, which take most of the time. */
  solutions?: boolean;
}

const DATA_CHECKS = {
  inputs: checkInputs,
  answers: checkAnswers,
  determinism: checkDeterminism,
  'brute force': checkBruteForce,
};

/** Checks a problem, or with none named, each of the workspace's. */
export function verify(options: VerifyOptions = {}): Promise<VerifyResult> {
  return withSession(options, async (session) => {
    const named = await (givesInputs(options) ? requireProblem : namedProblem)(session, options);
    const isOwn = ({ origin }: Problem): boolean => origin === 'workspace' || (session.workspace?.isBundled ?? true);
    const chosen = named ? [named] : (await session.catalog.entries()).map((entry) => entry.read()).filter(isOwn);
    if (chosen.length === 0)
      throw new UsageError('no-problem', 'this workspace has no problems yet: judge new NAME makes one');
    const problems: ProblemVerification[] = [];
    for (const problem of chosen) problems.push(await verifyProblem(session, problem, options));
    return { schemaVersion: 1, ok: problems.every(({ ok }) => ok), problems };
  });
}

async function verifyProblem(session: Session, problem: Problem, options: VerifyOptions): Promise<ProblemVerification> {
  const report: ProblemVerification = {
    problem: problem.id,
    ok: false,
    checks: [],
    quality: { unreachedBounds: [], caughtByOneCase: [] },
    warnings: [],
  };
  const { checks, quality } = report;
  const isSound = (): boolean => checks.every(({ status }) => status === 'passed' || status === 'skipped');
  const open = session.open(problem);
  let step = 'suite';
  try {
    const suite = await buildSuite(open, {
      ignoreHashes: true,
      onProgress: (done, total) => session.report({ stage: `${problem.id}: generating`, done, total }),
    });
    report.warnings = [
      ...(await session.pool.info()).warnings,
      ...suite.warnings,
      ...idlePatterns(problem, suite.cases),
    ];
    for (const [name, check] of Object.entries(DATA_CHECKS)) {
      step = name;
      session.report({ stage: `${problem.id}: ${name}` });
      const finding = await check(open, suite);
      if (finding) checks.push({ name, ...finding });
    }
    if (checks[0]?.status === 'passed') quality.unreachedBounds = await unreachedBounds(open, suite.cases);
    // Hashes vouch for a suite, so those of an unsound one are not recorded.
    const hashes = await checkHashes(open, suite, options.update && isSound());
    if (hashes) checks.push({ name: 'hashes', ...hashes });

    if (options.solutions === false) return { ...report, ok: isSound() };
    step = 'solutions';
    const runs = await mapConcurrently(problem.solutions, session.pool.jobs, (solution, done) => {
      session.report({
        stage: `${problem.id}: solutions`,
        done,
        total: problem.solutions.length,
        detail: solution.name,
      });
      return runSolution(session, open, suite.cases, solution, options);
    });
    checks.push(...runs.map(({ check }) => check));
    quality.caughtByOneCase = caughtByOneCase(runs);
    quality.timeLimit = suggestTimeLimit(
      runs,
      options.timeLimitMs ?? baseLimits(session, problem).timeMs,
      problem.allowances,
    );
  } catch (error) {
    if (!(error instanceof JudgeFault)) throw error;
    checks.push({ name: step, status: 'fault', message: error.message });
  }
  return { ...report, ok: isSound() };
}
