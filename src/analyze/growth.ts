import { removeQuietly, temporaryFolder } from '../base/temporary.ts';
import { enter, seedOf } from '../judge/entrant.ts';
import { roundMs } from '../judge/run-suite.ts';
import type { SubmissionOptions } from '../session/options.ts';
import { withSession } from '../session/session.ts';
import { Budget } from './growth/budget.ts';
import { planCourses } from './growth/families.ts';
import { type GrowthResult, unmeasured } from './growth/result.ts';
import { Study } from './growth/study.ts';
import { requireFormat } from './requirements.ts';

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
    const { info, examiner, compileError } = await enter(session, options);
    if (!examiner) return { ...info, ...unmeasured({ verdict: 'CE', message: compileError }), elapsedMs: elapsedMs() };
    requireFormat(examiner.jury.problem, 'scale');

    const folder = temporaryFolder('growth');
    try {
      const courseFor = await planCourses(examiner.jury, seedOf(options) ?? 'growth', folder);
      const { forMs = DEFAULT_MS } = options;
      // A slow compiler must not leave too little time to measure in.
      const budgetMs = Math.max(forMs / 2, forMs - elapsedMs());
      const findings = await new Study(examiner, courseFor, new Budget(budgetMs), session.report).run();
      const warnings = [...(await session.pool.info()).warnings, ...findings.warnings];
      return { ...info, ...findings, warnings, limits: examiner.limits, elapsedMs: elapsedMs() };
    } finally {
      removeQuietly(folder);
    }
  });
}
