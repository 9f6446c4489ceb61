import { UsageError } from '../base/errors.ts';
import { removeQuietly, temporaryFolder } from '../base/temporary.ts';
import { enter, seedOf } from '../judge/entrant.ts';
import { roundMs } from '../judge/run-suite.ts';
import type { SubmissionOptions } from '../session/options.ts';
import { withSession } from '../session/session.ts';
import { requireFormat } from './requirements.ts';
import type { SlowestResult } from './slowest/result.ts';
import { search } from './slowest/search.ts';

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
    const { info, examiner, compileError } = await enter(session, options);
    if (!examiner) {
      const unknown = { cpuMs: null, suiteSlowestMs: null, suiteSlowestCase: null, inputPath: null };
      const nothing = { timedOut: false, tried: 0, warnings: [] };
      return { ...info, verdict: 'CE', ...unknown, ...nothing, compileError, seed, elapsedMs: elapsedMs() };
    }
    const { problem } = examiner.jury;
    requireFormat(problem, 'search');
    if (!problem.reference && !problem.interactor) {
      throw new UsageError(
        'no-reference',
        `${problem.id} has no reference to answer new inputs: add reference/${problem.id}/solution.ts`,
      );
    }

    const folder = temporaryFolder('slowest');
    try {
      const { forMs = DEFAULT_MS, save = false, sampleOnly = false } = options;
      const findings = await search(session, examiner, { forMs, save, sampleOnly, seed, folder });
      return { ...info, ...findings, seed, elapsedMs: elapsedMs() };
    } finally {
      removeQuietly(folder);
    }
  });
}
