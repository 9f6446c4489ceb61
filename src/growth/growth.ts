import { removeQuietly, temporaryFolder } from '../base/temporary.ts';
import { roundMs } from '../base/units.ts';
import { prepareSubmission } from '../engine/submission.ts';
import type { SubmissionOptions } from '../session/options.ts';
import { seedOf } from '../session/options.ts';
import { withSession } from '../session/session.ts';
import { Budget } from './budget.ts';
import { planCourses } from './families.ts';
import { type GrowthResult, unmeasured } from './result.ts';
import { Study } from './study.ts';

export interface GrowthOptions extends SubmissionOptions {
  /** How long to take at most, the build included. */
  forMs?: number;
}

/** Leaves room under 15 s for start-up and for a run that is under way when the time is up. */
const DEFAULT_MS = 13_300;

/** Measures how a submission's time grows with the size of its input. Its answers are not checked. */
export function growth(options: GrowthOptions): Promise<GrowthResult> {
  return withSession(options, async (session) => {
    const started = performance.now();
    const elapsedMs = (): number => roundMs(performance.now() - started);
    const { info, submission, compileError } = await prepareSubmission(session, options);
    if (!submission)
      return { ...info, ...unmeasured({ verdict: 'CE', message: compileError }), elapsedMs: elapsedMs() };
    const described = await submission.inputs.requireDescribed('scale');

    const folder = temporaryFolder('growth');
    try {
      const courseFor = await planCourses(submission.problem.id, described, seedOf(options) ?? 'growth', folder);
      const { forMs = DEFAULT_MS } = options;
      // A slow compiler must not leave too little time to measure in.
      const budgetMs = Math.max(forMs / 2, forMs - elapsedMs());
      const findings = await new Study(submission, courseFor, new Budget(budgetMs), session.report).run();
      const warnings = [...(await session.pool.info()).warnings, ...findings.warnings];
      return { ...info, ...findings, warnings, limits: submission.limits, elapsedMs: elapsedMs() };
    } finally {
      removeQuietly(folder);
    }
  });
}
