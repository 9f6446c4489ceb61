import { type Content, discard } from '../base/content.ts';
import { Interrupted } from '../base/errors.ts';
import type { BuiltSubmission } from '../engine/built-submission.ts';
import type { Diagnosis } from '../engine/result.ts';
import type { Facts, Launch } from '../run/types.ts';
import type { Verdict } from '../run/verdict.ts';
import { readSanitizers, SANITIZER_ENV, SANITIZER_FLAGS } from './crash/sanitizers.ts';
import { lineInTrace, TRACED_LANGUAGES } from './crash/traces.ts';

/** For the rebuild and the run together. */
const PATIENCE_MS = 15_000;
/** A checked build is several times slower and larger than the judged one. */
const CHECKED_RUN_MS = 5000;
/** An overflow that makes a program loop or hang comes early, and one that is only slow would use any time it got. */
const CHECKED_TLE_MS = 1000;
const CHECKED_MEMORY_MIB = 512;
const MAX_TEXT = 240;

/** Runs a failing input again to find the line at fault. Undefined if nothing shows; it throws only `Interrupted`. */
export async function explainFailure(
  submission: BuiltSubmission,
  input: Content,
  verdict: Verdict,
): Promise<Diagnosis | undefined> {
  let timer: NodeJS.Timeout | undefined;
  const timeUp = new Promise<undefined>((resolve) => {
    timer = setTimeout(() => resolve(undefined), PATIENCE_MS);
  });
  try {
    const found = await Promise.race([diagnose(submission, input, verdict), timeUp]);
    if (!found) return undefined;
    const sourceLine = found.line ? submission.program.source.text.split('\n')[found.line - 1] : undefined;
    const cause = found.cause.slice(0, MAX_TEXT);
    return sourceLine === undefined
      ? { cause }
      : { line: found.line, sourceLine: sourceLine.trim().slice(0, MAX_TEXT), cause };
  } catch (error) {
    if (error instanceof Interrupted) throw error;
    return undefined;
  } finally {
    clearTimeout(timer);
  }
}

async function diagnose(submission: BuiltSubmission, input: Content, verdict: Verdict): Promise<Diagnosis | undefined> {
  // Without its interactor the program would read something else, and fail somewhere else.
  if (submission.problem.interactor) return undefined;
  const { id } = submission.program.source.language;
  if ((id === 'c' || id === 'cpp') && ['RE', 'WA', 'TLE'].includes(verdict))
    return underSanitizers(submission, input, verdict);
  return verdict === 'RE' && TRACED_LANGUAGES.includes(id) ? fromTrace(submission, input) : undefined;
}

async function underSanitizers(
  submission: BuiltSubmission,
  input: Content,
  verdict: Verdict,
): Promise<Diagnosis | undefined> {
  const { limits } = submission;
  const { source } = submission.program;
  const build = await submission.rebuild(SANITIZER_FLAGS);
  if (!build.ok) return undefined;
  const memoryMiB = 2 * limits.memoryMiB + CHECKED_MEMORY_MIB;
  const timeMs = verdict === 'TLE' ? CHECKED_TLE_MS : CHECKED_RUN_MS;
  const launch = build.program.launch({ ...limits, timeMs, memoryMiB });
  const env = { ...launch.env, ...SANITIZER_ENV };
  // The stack stays as it was, so that endless recursion ends at a guard page and not at the memory limit.
  const { stderr } = await rerun(submission, { ...launch, env, stackMiB: Math.min(1024, limits.memoryMiB) }, input);
  return readSanitizers(build.program.restoreNames(stderr), source.name, verdict === 'RE');
}

async function fromTrace(submission: BuiltSubmission, input: Content): Promise<Diagnosis | undefined> {
  const { program, launch } = submission;
  const { stderr } = await rerun(submission, launch, input);
  const cause = program.source.language.exception?.(stderr);
  if (!cause) return undefined;
  const line = lineInTrace(program.restoreNames(stderr), program.source.name);
  return line === undefined ? undefined : { line, cause: program.restoreNames(cause) };
}

async function rerun({ pool }: BuiltSubmission, launch: Launch, stdin: Content): Promise<Facts> {
  const facts = await pool.run(launch, { stdin });
  discard(facts.stdout);
  return facts;
}
