import { JudgeFault } from '../../base/errors.ts';
import type { Counter, CounterTools, Program, Source } from '../types.ts';
import { withLaunch } from './runtime.ts';

export interface CountedProgram {
  counter: Counter;
  /** Where its counter can, it reports and exits as soon as one site has taken more steps than this. */
  cappedAt(mostSteps: number): Program;
}

/** Undefined if the language has no counter, or this toolchain cannot build the source with it. */
export async function buildCounted(tools: CounterTools, source: Source): Promise<CountedProgram | undefined> {
  const { counter } = source.language;
  const program = await counter?.build(source, tools).catch((error: unknown) => {
    if (error instanceof JudgeFault && error.code === 'prepare') return undefined;
    throw error;
  });
  if (!counter || !program) return undefined;
  return {
    counter,
    cappedAt: (mostSteps) =>
      withLaunch(program, ({ env }) => ({ env: { ...env, JUDGE_MOST_STEPS: String(Math.ceil(mostSteps)) } })),
  };
}
