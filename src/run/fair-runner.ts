import { whileIntact } from '../cache/in-use.ts';
import { replayable } from './live-input.ts';
import { LiveOutput } from './live-output.ts';
import type {
  Facts,
  Interaction,
  InteractOptions,
  Launch,
  LiveRun,
  Mechanisms,
  Party,
  Run,
  Runner,
  RunOptions,
} from './types.ts';

/** Passes on only runs that are about the program: not one that lacked its input file, or lost its build. */
export class FairRunner implements Runner {
  readonly #inner: Runner;

  constructor(inner: Runner) {
    this.#inner = inner;
  }

  async runSome(launch: Launch, runs: readonly Run[], options?: RunOptions): Promise<Facts[]> {
    const files = launch.localFiles;
    const isUnknown = files !== undefined && !files.isSettled && !options?.warm && runs.length > 0;
    const start = (offered: Launch): Promise<Facts[]> =>
      whileIntact(offered.readable, () => this.#inner.runSome(offered, isUnknown ? runs.slice(0, 1) : runs, options));
    if (isUnknown) return [await files.discover(launch, start)];
    return files ? files.run(launch, start) : start(launch);
  }

  async runLive(launch: Launch, run: LiveRun): Promise<Facts> {
    const stdin = Symbol.asyncIterator in run.stdin ? replayable(run.stdin) : run.stdin;
    const files = launch.localFiles;
    const output = new LiveOutput(run, (sofar) => files?.wouldOffer(sofar) ?? false);
    const start = async (offered: Launch): Promise<Facts[]> => [
      await output.attempt((onOutput) =>
        whileIntact(offered.readable, () => this.#inner.runLive(offered, { ...run, stdin, onOutput })),
      ),
    ];
    const facts = await (files?.discover(launch, start) ?? start(launch).then(([only]) => only as Facts));
    output.settle(facts);
    return facts;
  }

  interact(first: Party, second: Party, acceptCode: number, options?: InteractOptions): Promise<Interaction> {
    return whileIntact([...first.launch.readable, ...second.launch.readable], () =>
      this.#inner.interact(first, second, acceptCode, options),
    );
  }

  mechanisms(): Promise<Mechanisms> {
    return this.#inner.mechanisms();
  }

  close(): Promise<void> {
    return this.#inner.close();
  }
}
