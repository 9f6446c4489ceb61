import { removeQuietly, temporaryFolder } from '../base/temporary.ts';
import { roundMs } from '../base/units.ts';
import { prepareSubmission } from '../engine/submission.ts';
import type { SubmissionOptions } from '../session/options.ts';
import { seedOf } from '../session/options.ts';
import { withSession } from '../session/session.ts';
import { type GrowthResult, unmeasured } from './result.ts';
import { seriesOf } from './series.ts';
import { study } from './study.ts';

export interface GrowthOptions extends SubmissionOptions {
  /** About how long to take, the build included. */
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
      const all = await seriesOf(submission.problem.id, described, seedOf(options) ?? 'growth', folder);
      const { forMs = DEFAULT_MS } = options;
      // A slow compiler must not leave too little time to measure in.
      const endMs = Math.max(forMs, elapsedMs() + forMs / 2);
      const findings = await study(session, submission, { all, forMs, msLeft: () => endMs - elapsedMs() });
      const { warnings: ofSystem } = await session.pool.info();
      const warnings = [...ofSystem, ...submission.inputs.warnings(), ...described.doubts(), ...findings.warnings];
      return {
        ...info,
        ...findings,
        basis: described.basis,
        warnings,
        limits: submission.limits,
        elapsedMs: elapsedMs(),
      };
    } finally {
      removeQuietly(folder);
    }
  });
}
