import { randomInt } from 'node:crypto';
import { dirname } from 'node:path';
import { Interrupted, UsageError } from '../base/errors.ts';
import { plural, roundMs } from '../base/units.ts';
import { offering } from '../engine/choose-problem.ts';
import type { Counterexample, Diagnosis, SubmissionInfo } from '../engine/result.ts';
import { prepareSubmission } from '../engine/submission.ts';
import { counterexampleOf } from '../explain/counterexample.ts';
import { explainFailure } from '../explain/crash.ts';
import { Shrinker } from '../explain/shrinker.ts';
import type { OpenProblem } from '../inputs/open-problem.ts';
import { doubtsAboutChecker } from '../problem/checker-control.ts';
import { ownProgram } from '../problem/from-workspace.ts';
import { blankProblem, type Problem } from '../problem/types.ts';
import type { Verdict } from '../run/verdict.ts';
import { Hunt } from '../search/hunt.ts';
import { QuickJudge } from '../search/quick-judge.ts';
import { adjustProblem, existingPath } from '../session/adjust.ts';
import type { SubmissionOptions } from '../session/options.ts';
import { seedOf } from '../session/options.ts';
import { type Session, withSession } from '../session/session.ts';
import { checkReferenceOnSamples } from '../suite/reference-check.ts';

export interface StressOptions extends Omit<SubmissionOptions, 'cases'> {
  /** A program that gives the right answers, in place of the problem's reference. */
  reference?: string;
  /** A program that prints an input for the seed in its first argument, in place of the problem's generators. */
  generator?: string;
  /** How long to hunt: 10 s, unless `iterations` is given. Shrinking may take as long again, and at least 10 s. */
  forMs?: number;
  /** The same as `forMs`. */
  budgetMs?: number;
  iterations?: number;
  maxSize?: number;
  /** Add the counterexample to the problem's cases. */
  save?: boolean;
  /** Start a new process for every run. */
  cold?: boolean;
  /** Run the counterexample again to find the line at fault. */
  explain?: boolean;
  /** Told the result before it is explained, which may take a rebuild. */
  onSearched?(result: StressResult): void;
}

export interface StressResult extends SubmissionInfo {
  /** AC if nothing was found. */
  verdict: Verdict;
  seed: string | number;
  /** Runs of the submission in the hunt. */
  iterations: number;
  /** From the end of the builds: in all, and until the hunt ended. */
  elapsedMs: number;
  huntMs: number;
  /** Why the hunt ended. */
  endedBy: 'failure' | 'time' | 'iterations' | 'exhaustion' | 'interrupt';
  /** Whether an abort cut the hunt or the shrinking short. */
  interrupted: boolean;
  warm: boolean;
  counterexample: Counterexample | null;
  diagnosis?: Diagnosis;
  compileError?: string;
  warnings: string[];
}

const HUNT_MS = 10_000;
const SHRINK_MS = 10_000;
/** A reference given by hand is usually a brute force, which would not survive big inputs. */
const BRUTE_FORCE_SIZE = 12;

/** Hunts for an input on which a submission fails, and shrinks it. An abort gives the result so far. */
export function stress(options: StressOptions): Promise<StressResult> {
  return withSession(options, async (session) => {
    const standalone =
      options.reference !== undefined && options.generator !== undefined && options.problem === undefined;
    const given = standalone
      ? adjustProblem(blankProblem('stress', 'workspace', dirname(existingPath(options.file))), options)
      : undefined;
    const { info, submission, compileError } = await prepareSubmission(session, options, given, (problem) =>
      withOwnPrograms(problem, options),
    ).catch(offering('both --ref FILE and --gen FILE'));
    const seed = options.seed ?? randomInt(1, 1_000_000);
    const result: StressResult = {
      ...info,
      ...(standalone && { problem: null }),
      verdict: compileError === undefined ? 'AC' : 'CE',
      seed: /^(0|[1-9]\d{0,14})$/.test(String(seed)) ? Number(seed) : seed,
      iterations: 0,
      elapsedMs: 0,
      huntMs: 0,
      endedBy: 'failure',
      interrupted: false,
      warm: false,
      counterexample: null,
      compileError,
      warnings: [...(await session.pool.info()).warnings],
    };
    if (!submission) return result;

    await prepare(submission, options);
    result.warnings.push(...submission.problem.warnings, ...submission.program.warnings);
    const warn = (message: string): void => void (result.warnings.includes(message) || result.warnings.push(message));
    await search(session, new QuickJudge(submission, { cold: options.cold, warn }), { ...options, seed }, result);
    options.onSearched?.(result);
    const { counterexample } = result;
    if (counterexample && options.explain && !result.interrupted) {
      session.report({ stage: 'looking for the line at fault' });
      result.diagnosis = await explainFailure(submission, Buffer.from(counterexample.input), result.verdict).catch(
        () => {
          result.interrupted = true;
          return undefined;
        },
      );
    }
    return result;
  });
}

function withOwnPrograms(original: Problem, { reference, generator }: StressOptions): Problem {
  const problem = { ...original };
  if (reference !== undefined) problem.reference = ownProgram(existingPath(reference));
  // A file named on the command line may be anyone's, so it runs as a confined program.
  if (reference !== undefined) problem.modules = { ...problem.modules, reference: undefined };
  if (generator !== undefined) problem.generators = [ownProgram(existingPath(generator))];
  return problem;
}

/** Refuses what cannot work, and does every build before the clock starts. */
async function prepare(
  { problem, programs, inputs }: OpenProblem,
  { maxSize, generator, iterations = 1 }: StressOptions,
): Promise<void> {
  if (!(iterations >= 1)) throw new UsageError('bad-option', '--iterations must be at least 1');
  const { id, modules, generators, reference, interactor, checker } = problem;
  if (!inputs.canPlan) throw new UsageError('no-generator', `${id} has no generator: pass --gen FILE`);
  if (!reference && !interactor)
    throw new UsageError('no-reference', `${id} has no reference solution: pass --ref FILE`);
  if (maxSize !== undefined) {
    const described = await inputs.described();
    if (!described || generator !== undefined)
      throw new UsageError('bad-option', '--max-size needs a format.ts: a generator program chooses its own sizes');
    const { minSize } = await described.sizes();
    if (maxSize < minSize)
      throw new UsageError('bad-option', `--max-size ${maxSize} is too small: the least size of ${id} is ${minSize}`);
  }
  await Promise.all([
    ...generators.map((ref) => programs.build(ref, 'the generator')),
    reference && !modules.reference && programs.build(reference, 'the reference'),
    checker && checker.protocol !== 'function' && programs.build(checker, 'the checker'),
  ]);
  await checkReferenceOnSamples(programs);
}

async function search(
  session: Session,
  quick: QuickJudge,
  options: StressOptions,
  result: StressResult,
): Promise<void> {
  const { submission } = quick;
  const { forMs = options.budgetMs } = options;
  const started = performance.now();
  const seed = seedOf(options) ?? '';
  const maxSize = options.maxSize ?? (options.reference === undefined ? undefined : BRUTE_FORCE_SIZE);
  const from = options.generator === undefined ? (options.maxSize === undefined ? undefined : 'described') : 'printed';
  const stream = await submission.inputs.stream({ seed, maxSize }, quick.settings, from);
  const budgetMs = forMs ?? (options.iterations === undefined ? HUNT_MS : Number.POSITIVE_INFINITY);
  const hunt = new Hunt(quick, stream, {
    deadline: started + budgetMs,
    iterations: options.iterations,
    mustTry: true,
  });
  let shrinker: Shrinker | undefined;
  try {
    const failure = await hunt.run(() =>
      session.report({ stage: 'hunting', detail: `${plural(hunt.iterations, 'input')} passed, seed ${seed}` }),
    );
    result.huntMs = roundMs(performance.now() - started);
    await stream.close();
    if (failure) {
      const onProgress = (bytes: number): void => session.report({ stage: 'shrinking', detail: plural(bytes, 'byte') });
      const shrinkMs = Math.max(SHRINK_MS, forMs ?? 0);
      shrinker = new Shrinker(quick, failure, { seed, maxSize, budgetMs: shrinkMs, onProgress });
      await shrinker.shrink();
    } else result.warnings.push(...(await doubtsAboutChecker(submission.programs, quick.firstCase)));
    result.warnings.push(...((await stream.warnings?.()) ?? []));
  } catch (error) {
    if (!(error instanceof Interrupted)) throw error;
    result.interrupted = true;
  }

  const best = shrinker?.best ?? hunt.found;
  result.elapsedMs = roundMs(performance.now() - started);
  result.huntMs ||= result.elapsedMs;
  result.iterations = hunt.iterations;
  result.warm = quick.isWarm;
  if (best) {
    result.verdict = best.evidence.verdict;
    result.counterexample = await counterexampleOf(submission, best, shrinker?.isMinimal ?? false, options.save);
  } else if (result.interrupted) result.endedBy = 'interrupt';
  else
    result.endedBy = hunt.iterations === options.iterations ? 'iterations' : hunt.isExhausted ? 'exhaustion' : 'time';
}
