import { removeQuietly, temporaryFolder } from '../base/temporary.ts';
import { roundMs } from '../base/units.ts';
import { prepareSubmission } from '../engine/submission.ts';
import type { SubmissionOptions } from '../session/options.ts';
import { seedOf } from '../session/options.ts';
import { withSession } from '../session/session.ts';
import type { SlowestResult } from './result.ts';
import { search } from './search.ts';

export interface SlowestOptions extends SubmissionOptions {
  /** How long to search, after the suite has run. */
  forMs?: number;
  /** Add the slowest input to the problem's cases. */
  save?: boolean;
  /** Draw inputs at random and never climb: the baseline against which the search is measured. */
  sampleOnly?: boolean;
}

const DEFAULT_MS = 30_000;

/** Searches for the valid input on which a submission is slowest. */
export function slowest(options: SlowestOptions): Promise<SlowestResult> {
  return withSession(options, async (session) => {
    const started = performance.now();
    const elapsedMs = (): number => roundMs(performance.now() - started);
    const seed = seedOf(options) ?? String(Math.floor(Math.random() * 1e9));
    const { info, submission, compileError } = await prepareSubmission(session, options);
    if (!submission) {
      const unknown = { cpuMs: null, suiteSlowestMs: null, suiteSlowestCase: null, inputPath: null };
      const nothing = { timedOut: false, tried: 0, warnings: [] };
      return { ...info, verdict: 'CE', ...unknown, ...nothing, compileError, seed, elapsedMs: elapsedMs() };
    }
    const inputs = await submission.inputs.requireDescribed('search');

    const folder = temporaryFolder('slowest');
    try {
      const { forMs = DEFAULT_MS, save = false, sampleOnly = false } = options;
      const findings = await search(session, submission, { forMs, save, sampleOnly, seed, folder, inputs });
      return { ...info, ...findings, seed, elapsedMs: elapsedMs() };
    } finally {
      removeQuietly(folder);
    }
  });
}
