import { setTimeout as delay } from 'node:timers/promises';
import { bytesOf, sizeOf } from '../base/content.ts';
import { JudgeError } from '../base/errors.ts';
import { MIB } from '../base/units.ts';
import type { Examiner } from '../judge/examiner.ts';
import type { Failure } from '../judge/result.ts';
import { loadCaseFile } from '../problem/case-files.ts';
import { type Counterexample, counterexampleOf } from './counterexample.ts';
import { Prober } from './prober.ts';
import { Reducer } from './reducer.ts';

const BUDGET_MS = 1900;
/** The rest of the budget is for the cold run that confirms the result. */
const SEARCH_MS = 1400;
const MOST_BYTES = 16 * MIB;

/** A smaller input that fails like a suite's case, if one is found within two seconds. */
export async function shrinkFailure(
  examiner: Examiner,
  failure: Failure,
  lanes?: number,
): Promise<Counterexample | undefined> {
  const { modules, reference, interactor } = examiner.jury.problem;
  if (!modules.format || !(reference || interactor) || failure.input.bytes > MOST_BYTES) return undefined;
  const stop = new AbortController();
  const deadline = performance.now() + SEARCH_MS;
  const timeout = delay(BUDGET_MS, undefined, { signal: stop.signal }).catch(() => undefined);
  const input = await loadCaseFile(failure.inputPath);
  const prober = new Prober(examiner, { signal: stop.signal, warn: () => undefined });
  const start = { input: bytesOf(input), answer: Buffer.alloc(0), output: '', evidence: failure };
  const reducer = new Reducer(prober, start, { seed: failure.case, budgetMs: deadline - performance.now(), lanes });
  try {
    // This is an extra: whatever goes wrong in it, the verdict stands.
    await Promise.race([
      timeout,
      reducer.shrink().catch((error: unknown) => (error instanceof JudgeError ? undefined : Promise.reject(error))),
    ]);
  } finally {
    stop.abort();
    await prober.close();
  }
  const { best, isMinimal } = reducer;
  return best.input.length < sizeOf(input) ? counterexampleOf(examiner.jury, best, isMinimal) : undefined;
}
