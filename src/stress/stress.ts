import { randomInt } from 'node:crypto';
import { basename, dirname } from 'node:path';
import { type Diagnosis, explainFailure } from '../analyze/crash.ts';
import { Interrupted, JudgeFault, UsageError } from '../base/errors.ts';
import { plural } from '../base/units.ts';
import { offering } from '../judge/choose-problem.ts';
import { enter, type SubmissionInfo, seedOf } from '../judge/entrant.ts';
import { roundMs } from '../judge/run-suite.ts';
import { cleanCaseText } from '../problem/case-files.ts';
import { doubtsAboutChecker } from '../problem/checker-control.ts';
import { ownProgram } from '../problem/from-workspace.ts';
import { checkReferenceOnSamples } from '../problem/generated-cases.ts';
import type { Jury } from '../problem/jury.ts';
import { blankProblem, type Problem } from '../problem/types.ts';
import type { Verdict } from '../run/verdict.ts';
import { adjustProblem, existingPath } from '../session/adjust.ts';
import type { SubmissionOptions } from '../session/options.ts';
import { type Session, withSession } from '../session/session.ts';
import { type Counterexample, counterexampleOf } from './counterexample.ts';
import { Hunt } from './hunt.ts';
import { Prober } from './prober.ts';
import { Reducer } from './reducer.ts';
import { alternating, drawnInputs, PrintedInputs } from './sources.ts';

export interface StressOptions extends Omit<SubmissionOptions, 'cases'> {
  /** A program that gives the right answers, in place of the problem's reference. */
  reference?: string;
  /** A program that prints an input for the seed in its first argument, in place of the problem's generators. */
  generator?: string;
  /** How long to hunt: 10 s, unless `iterations` is given. Shrinking may take as long again, and at least 10 s. */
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
    const { info, examiner, compileError } = await enter(session, options, given, (problem) =>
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
    if (!examiner) return result;

    await prepare(examiner.jury, options);
    result.warnings.push(...examiner.jury.problem.warnings);
    const warn = (message: string): void => void (result.warnings.includes(message) || result.warnings.push(message));
    await search(session, new Prober(examiner, { cold: options.cold, warn }), { ...options, seed }, result);
    options.onSearched?.(result);
    const { counterexample } = result;
    if (counterexample && options.explain && !result.interrupted) {
      session.report({ stage: 'looking for the line at fault' });
      result.diagnosis = await explainFailure(examiner, Buffer.from(counterexample.input), result.verdict).catch(() => {
        result.interrupted = true;
        return undefined;
      });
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
async function prepare(jury: Jury, { maxSize, generator, iterations = 1 }: StressOptions): Promise<void> {
  if (!(iterations >= 1)) throw new UsageError('bad-option', '--iterations must be at least 1');
  const { id, modules, generators, reference, interactor, checker } = jury.problem;
  if (!modules.format && generators.length === 0)
    throw new UsageError('no-generator', `${id} has no generator: pass --gen FILE`);
  if (!reference && !interactor)
    throw new UsageError('no-reference', `${id} has no reference solution: pass --ref FILE`);
  if (maxSize !== undefined) {
    if (!modules.format || generator !== undefined)
      throw new UsageError('bad-option', '--max-size needs a format.ts: a generator program chooses its own sizes');
    const { minSize } = await (await jury.modules()).describe();
    if (maxSize < minSize)
      throw new UsageError('bad-option', `--max-size ${maxSize} is too small: the least size of ${id} is ${minSize}`);
  }
  await Promise.all([
    ...generators.map((ref) => jury.program(ref, 'the generator')),
    reference && !modules.reference && jury.program(reference, 'the reference'),
    checker && checker.protocol !== 'function' && jury.program(checker, 'the checker'),
  ]);
  await checkReferenceOnSamples(jury);
}

async function search(session: Session, prober: Prober, options: StressOptions, result: StressResult): Promise<void> {
  const { jury } = prober;
  const { modules, generators } = jury.problem;
  const started = performance.now();
  const seed = seedOf(options) ?? '';
  const maxSize = options.maxSize ?? (options.reference === undefined ? undefined : BRUTE_FORCE_SIZE);
  const printed =
    generators.length > 0 && options.maxSize === undefined ? new PrintedInputs(prober, generators, seed) : undefined;
  const drawn =
    modules.format && options.generator === undefined ? await drawnInputs(prober, { seed, maxSize }) : undefined;
  const budgetMs = options.budgetMs ?? (options.iterations === undefined ? HUNT_MS : Number.POSITIVE_INFINITY);
  const source = alternating([drawn, printed].filter((each) => each !== undefined));
  const hunt = new Hunt(prober, source, {
    deadline: started + budgetMs,
    iterations: options.iterations,
    mustTry: true,
  });
  let reducer: Reducer | undefined;
  try {
    const failure = await hunt.run(() =>
      session.report({ stage: 'hunting', detail: `${plural(hunt.iterations, 'input')} passed, seed ${seed}` }),
    );
    result.huntMs = roundMs(performance.now() - started);
    await source.close();
    if (failure) {
      await refuseInvalid(jury, failure.input, printed !== undefined);
      const onProgress = (bytes: number): void => session.report({ stage: 'shrinking', detail: plural(bytes, 'byte') });
      const shrinkMs = Math.max(SHRINK_MS, options.budgetMs ?? 0);
      reducer = new Reducer(prober, failure, { seed, maxSize, budgetMs: shrinkMs, onProgress });
      await (modules.format ? reducer.shrink() : reducer.findShorter(generators));
      await refuseInvalid(jury, reducer.best.input, jury.problem.validators.length > 0);
    } else result.warnings.push(...(await doubtsAboutChecker(jury, prober.firstTrial)));
    result.warnings.push(...((await printed?.warnings()) ?? []));
  } catch (error) {
    if (!(error instanceof Interrupted)) throw error;
    result.interrupted = true;
  }

  const best = reducer?.best ?? hunt.found;
  result.elapsedMs = roundMs(performance.now() - started);
  result.huntMs ||= result.elapsedMs;
  result.iterations = hunt.iterations;
  result.warm = prober.isWarm;
  if (best) {
    result.verdict = best.evidence.verdict;
    result.counterexample = await counterexampleOf(jury, best, reducer?.isMinimal ?? false, options.save);
  } else if (result.interrupted) result.endedBy = 'interrupt';
  else
    result.endedBy = hunt.iterations === options.iterations ? 'iterations' : hunt.isExhausted ? 'exhaustion' : 'time';
}

/** Failing on an invalid input is no failure. */
async function refuseInvalid(jury: Jury, input: Buffer, mayBeInvalid: boolean): Promise<void> {
  const flaw = mayBeInvalid ? await jury.validate(await cleanCaseText(input)) : undefined;
  if (!flaw) return;
  const names = jury.problem.generators.map(({ path }) => basename(path)).join(' or ');
  throw new JudgeFault(
    'problem-code',
    `${names ? `the generator ${names}` : 'a generator'} made an invalid input (${flaw.message}): ${JSON.stringify(input.toString().slice(0, 200))}`,
  );
}
