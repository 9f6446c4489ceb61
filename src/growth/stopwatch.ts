import { type Content, discard, EMPTY } from '../base/content.ts';
import { JudgeFault } from '../base/errors.ts';
import type { BuiltSubmission } from '../engine/built-submission.ts';
import type { Program } from '../language/types.ts';
import type { Facts, Limits } from '../run/types.ts';
import { type Ruling, ruleOnRun } from '../run/verdict.ts';

export interface Reading {
  ms: number;
  /** Why the run did not finish, in which case `ms` is only a lower bound. */
  stop?: Ruling;
}

/** Times one run, and may end it after `capMs`. */
export type Stopwatch = (input: { path: string }, capMs: number) => Promise<Reading>;

const JVM_NO_JIT = ['-Xint'];

/** The flags that keep a runtime in its interpreter. */
const WITHOUT_JIT: Record<string, string[]> = {
  java: JVM_NO_JIT,
  kotlin: JVM_NO_JIT,
  javascript: ['--jitless'],
  typescript: ['--jitless'],
  pypy: ['--jit', 'off'],
};

/** The JVM's library is itself bytecode. These interpret the program alone, and give the library the quick compiler. */
const JVM_LIBRARY_JIT = [
  '-XX:TieredStopAtLevel=1',
  '-XX:CompileCommand=quiet',
  ...['java', 'jdk', 'sun', 'kotlin'].map((prefix) => `-XX:CompileCommand=compileonly,${prefix}/*.*`),
];

/** Cold runs whose output is not checked. */
export function programStopwatch(submission: BuiltSubmission, program: Program, limits: Limits): Stopwatch {
  return async (input, capMs) => {
    const capped = { ...limits, timeMs: capMs };
    const facts = await run(submission.with({ program, limits: capped, overrun: 1 }), input);
    discard(facts.stdout);
    // A run that ended just past its cap still gives a true time.
    const stop = ruleOnRun(
      facts,
      facts.ending.kind === 'stopped' ? capped : { ...limits, timeMs: Infinity },
      program.source.language,
    );
    if (stop?.verdict === 'JE') throw new JudgeFault('toolchain', stop.message);
    return { ms: facts.cpuMs, stop };
  };
}

/**
 * The same program without its JIT compiler; undefined if it has none. An interpreted `Scanner` would hide the algorithm
 * of a slow program, which is timed on small inputs only. In any other, compiling the library would flatten the curve.
 */
export function interpreted(program: Program, isSlow = false): Program | undefined {
  const usual = WITHOUT_JIT[program.source.language.id];
  if (!usual) return undefined;
  const flags = isSlow && usual === JVM_NO_JIT && /\bScanner\b/.test(program.source.text) ? JVM_LIBRARY_JIT : usual;
  return {
    ...program,
    launch(limits) {
      const launch = program.launch(limits);
      return { ...launch, argv: launch.argv.toSpliced(1, 0, ...flags) };
    },
  };
}

/** Undefined if the problem has no reference that can run on its own. */
export async function referenceStopwatch(submission: BuiltSubmission): Promise<Stopwatch | undefined> {
  const { programs } = submission;
  const { reference, interactor, modules } = programs.problem;
  if (!reference || interactor) return undefined;
  if (modules.reference) return async ({ path }) => ({ ms: await programs.timeFunction(path) });
  const program = await programs.build(reference, 'the reference');
  return programStopwatch(submission, interpreted(program) ?? program, programs.limits);
}

async function run(submission: BuiltSubmission, input: Content): Promise<Facts> {
  if (submission.problem.interactor) return (await submission.judge({ input, answer: EMPTY }, { alone: true })).facts;
  return submission.pool.run(submission.launch, { stdin: input });
}
