import { type Content, discard, EMPTY } from '../../base/content.ts';
import { JudgeFault } from '../../base/errors.ts';
import { Examiner } from '../../judge/examiner.ts';
import type { Program } from '../../language/types.ts';
import type { Jury } from '../../problem/jury.ts';
import type { Facts, Limits } from '../../run/types.ts';
import { type Ruling, ruleOnRun } from '../../run/verdict.ts';
import type { analyzeCalls } from '../calls.ts';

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
export function programStopwatch(jury: Jury, program: Program, limits: Limits): Stopwatch {
  return async (input, capMs) => {
    const capped = { ...limits, timeMs: capMs };
    const facts = await run(new Examiner(jury, program, capped, 1), input);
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
export async function referenceStopwatch(jury: Jury): Promise<Stopwatch | undefined> {
  const { reference, interactor, modules } = jury.problem;
  if (!reference || interactor) return undefined;
  if (modules.reference) {
    const calls = await jury.modules<typeof analyzeCalls>();
    return async ({ path }) => ({ ms: await calls.timeReference(path) });
  }
  const program = await jury.program(reference, 'the reference');
  return programStopwatch(jury, interpreted(program) ?? program, jury.limits);
}

async function run(examiner: Examiner, input: Content): Promise<Facts> {
  if (examiner.jury.problem.interactor)
    return (await examiner.examine({ input, answer: EMPTY }, { alone: true })).facts;
  return examiner.jury.builder.pool.run(examiner.launch, { stdin: input });
}
