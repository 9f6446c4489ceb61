import { discard } from '../../base/content.ts';
import { mapConcurrently } from '../../base/lanes.ts';
import { remember } from '../../base/memo.ts';
import type { BuiltSubmission } from '../../engine/built-submission.ts';
import { choosing, type SharedBuild, stepsIn } from '../../language/mutation/shared-build.ts';
import { WarmHosts } from '../../language/warm-hosts.ts';
import { checkOutput } from '../../problem/refereeing.ts';
import { settingsLike } from '../../problem/types.ts';
import type { Facts, Launch, Run } from '../../run/types.ts';
import type { Edit, Example } from './edits.ts';

/** An input, and what the program does on it with no edit. */
export interface Probe extends Example {
  passes: boolean;
  /** Undefined if it crashed. */
  output: string | undefined;
  /** Those that ran. */
  sites: Map<number, number>;
  steps: number;
  wallMs: number;
}

export type Effect = 'right' | 'same' | 'changed' | 'crashed';

/** An input that takes more tells too little for its cost. */
const MOST_STEPS = 5_000_000;
/** An edit that takes this many steps, for each that the program took, is in an endless loop. */
const ENDLESS = { factor: 4, least: 5000 };
/** For what takes no steps, such as one huge power. */
const TIME = { factor: 4, leastMs: 60, unchangedMs: 1000 };
const BATCH = 48;
const EXAMPLES_AT_ONCE = 32;

/** Runs the edits of one shared build, on warm hosts where there are any. */
export class EditedRuns {
  count = 0;
  readonly build: SharedBuild;
  readonly #submission: BuiltSubmission;
  readonly #launch: Launch;
  readonly #hosts: Promise<WarmHosts | undefined>;
  readonly #lanes: number;
  readonly #signal: AbortSignal;
  readonly #checked = new Map<Buffer, Map<string, Promise<boolean>>>();

  constructor(submission: BuiltSubmission, build: SharedBuild, lanes: number, signal: AbortSignal) {
    const { launch, pool } = submission.with({ program: build.program });
    this.build = build;
    this.#submission = submission;
    // The program itself has already shown which files it reads.
    this.#launch = { ...launch, localFiles: submission.launch.localFiles, limits: { ...launch.limits, outputMiB: 1 } };
    this.#hosts = WarmHosts.of(pool, build.program, this.#launch);
    this.#lanes = lanes;
    this.#signal = signal;
  }

  /** Leaves out inputs on which it is too slow, or does otherwise than the program did. */
  async probe(examples: readonly Example[], isEnough = (_sofar: readonly Probe[]): boolean => false): Promise<Probe[]> {
    const probes: Probe[] = [];
    for await (const [example, facts] of this.#runEach(undefined, examples, () => isEnough(probes))) {
      const [output, sites] = [outputOf(facts), stepsIn(facts.stderr)];
      const steps = [...sites.values()].reduce((sum, each) => sum + each, 0);
      const passes = await this.#isRight(example, output);
      const verdict = passes ? 'AC' : output === undefined ? 'RE' : 'WA';
      if (steps < MOST_STEPS && facts.ending.kind !== 'stopped' && verdict === (example.verdict ?? verdict))
        probes.push({ ...example, passes, output, sites, steps, wallMs: facts.wallMs });
    }
    return probes;
  }

  /** Stops soon after an input on which it is wrong or too slow, or when the time is up. */
  async tryOn(edit: Edit, examples: readonly Example[], forMs: number): Promise<Record<'right' | 'wrong', Example[]>> {
    const [right, wrong]: [Example[], Example[]] = [[], []];
    const due = performance.now() + forMs;
    for await (const [example, facts] of this.#runEach(
      edit,
      examples,
      () => wrong.length > 0 || performance.now() > due,
    ))
      ((await this.#isRight(example, outputOf(facts))) ? right : wrong).push(example);
    return { right, wrong };
  }

  async effectsOf(trials: readonly { edit: Edit; probe: Probe }[]): Promise<Effect[]> {
    const runs = trials.map(({ edit, probe }) => ({
      stdin: probe.input,
      files: choosing(this.build, edit, ENDLESS.least + ENDLESS.factor * probe.steps),
    }));
    const timeMs = TIME.leastMs + TIME.factor * Math.max(0, ...trials.map(({ probe }) => probe.wallMs));
    const outputs = (await this.#run(runs, Math.min(timeMs, TIME.unchangedMs))).map(outputOf);
    return mapConcurrently(trials, this.#lanes, async ({ probe }, at) => {
      const output = outputs[at];
      if (output === undefined) return 'crashed';
      return (await this.#isRight(probe, output)) ? 'right' : output === probe.output ? 'same' : 'changed';
    });
  }

  async close(): Promise<void> {
    await (await this.#hosts.catch(() => undefined))?.close();
  }

  async *#runEach(
    edit: Edit | undefined,
    examples: readonly Example[],
    isOver: () => boolean,
  ): AsyncGenerator<[Example, Facts]> {
    const files = choosing(this.build, edit, MOST_STEPS);
    for (let from = 0; from < examples.length && (from === 0 || !isOver()); from += EXAMPLES_AT_ONCE) {
      const some = examples.slice(from, from + EXAMPLES_AT_ONCE);
      const runs = some.map(({ input }) => ({ stdin: input, files }));
      for (const [at, facts] of (await this.#run(runs, TIME.unchangedMs)).entries()) yield [some[at] as Example, facts];
    }
  }

  async #run(runs: readonly Run[], timeMs: number): Promise<Facts[]> {
    const [hosts, signal] = [await this.#hosts, this.#signal];
    const cold = { ...this.#launch, killAfterMs: timeMs };
    const some = (next: readonly Run[]): Promise<Facts[]> =>
      hosts?.runSome(next, timeMs, signal) ??
      this.#submission.pool.use((runner) => runner.runSome(cold, next, { signal }));
    const size = Math.min(BATCH, Math.ceil(runs.length / this.#lanes));
    const batches = Array.from({ length: Math.ceil(runs.length / size) }, (_, at) =>
      runs.slice(at * size, (at + 1) * size),
    );
    const results = await mapConcurrently(batches, this.#lanes, async (batch) => {
      const done: Facts[] = [];
      while (done.length < batch.length) {
        done.push(...(await some(batch.slice(done.length))));
        const { ending } = done.at(-1) as Facts;
        // A host that has grown too large leaves, through no fault of its last run.
        if (ending.kind === 'stopped' && ending.reason === 'peer')
          done.splice(-1, 1, ...(await some([batch[done.length - 1] as Run])));
      }
      return done;
    });
    this.count += runs.length;
    return results.flat();
  }

  /** Many edits print the same, and a checker is slow to ask. */
  async #isRight({ input, answer }: Example, output: string | undefined): Promise<boolean> {
    const { programs, problem } = this.#submission;
    if (output === undefined) return false;
    return remember(
      remember(this.#checked, input, () => new Map()),
      output,
      async () => {
        const test = { ...settingsLike(problem), input, answer };
        return (await checkOutput(programs, test, Buffer.from(output, 'latin1'))).verdict === 'AC';
      },
    );
  }
}

function outputOf({ ending, stdout }: Facts): string | undefined {
  if (ending.kind === 'exited' && ending.code === 0 && Buffer.isBuffer(stdout)) return stdout.toString('latin1');
  discard(stdout);
  return undefined;
}
