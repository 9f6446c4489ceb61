import { discard } from '../base/content.ts';
import { once } from '../base/memo.ts';
import type { QuickProgram, QuickSettings } from '../language/quick-program.ts';
import type { Program, SourceRef } from '../language/types.ts';
import type { Facts, Run } from '../run/types.ts';
import type { ProblemPrograms } from './programs.ts';

/** One of a problem's programs that has to succeed many times over, as a generator or a reference in a hunt. */
export class RepeatedProgram {
  readonly #programs: ProblemPrograms;
  readonly #started: () => Promise<{ program: Program; quick: QuickProgram }>;
  #quick: QuickProgram | undefined;

  constructor(programs: ProblemPrograms, ref: SourceRef, role: string, settings: QuickSettings) {
    this.#programs = programs;
    this.#started = once(async () => {
      const program = await programs.build(ref, role);
      this.#quick = programs.quick(program, program.launch(programs.limits), settings);
      return { program, quick: this.#quick };
    });
  }

  /** The facts of at least the first of `runs`. A shorter `timeMs` stops them sooner. */
  async runSome(runs: readonly Run[], timeMs?: number): Promise<{ program: Program; results: Facts[] }> {
    const { program, quick } = await this.#started();
    const results = await quick.runSome(runs, timeMs);
    for (const [index, { ending, stdout }] of results.entries()) {
      // A warm crash may be the host's doing, and has no trace to show.
      if (!quick.isWarm || ending.kind !== 'exited' || ending.code === 0) continue;
      discard(stdout);
      results[index] = await this.#programs.run(program.launch(this.#programs.limits), runs[index] as Run);
    }
    return { program, results };
  }

  /** `cause` completes a sentence about the program. */
  goCold(cause: string): void {
    this.#quick?.goCold(cause);
  }

  async close(): Promise<void> {
    await this.#quick?.close();
  }
}
