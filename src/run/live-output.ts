import type { Facts, LiveRun } from './types.ts';

type Output = Parameters<LiveRun['onOutput']>;
type Sofar = NonNullable<Output[2]>;

/** Shows the output of one run of a program that may be started twice, since it turns out to need a file. */
export class LiveOutput {
  readonly #show: LiveRun['onOutput'];
  readonly #wouldRestart: (sofar: Sofar) => boolean;
  readonly #shownBytes = { stdout: 0, stderr: 0 };
  readonly #held = new Map<Facts, () => void>();

  constructor(show: LiveRun['onOutput'], wouldRestart: (sofar: Sofar) => boolean) {
    this.#show = show;
    this.#wouldRestart = wouldRestart;
  }

  /** Holds output back for as long as this run may not be the one that stands. */
  async attempt(start: (onOutput: LiveRun['onOutput']) => Promise<Facts>): Promise<Facts> {
    const isSecond = this.#held.size > 0;
    // What the program printed before it looked for the file has been shown.
    const repeated = { ...this.#shownBytes };
    const held: Output[] = [];
    const release = (): void => {
      for (const [stream, chunk] of held.splice(0)) {
        const fresh = chunk.subarray(Math.min(repeated[stream], chunk.length));
        repeated[stream] -= chunk.length - fresh.length;
        this.#shownBytes[stream] += fresh.length;
        if (fresh.length > 0) this.#show(stream, fresh);
      }
    };
    const facts = await start((stream, chunk, sofar) => {
      held.push([stream, chunk]);
      if (!sofar || sofar.readInput || !(isSecond || this.#wouldRestart(sofar))) release();
    });
    this.#held.set(facts, release);
    return facts;
  }

  /** Shows the rest of the run that stands. */
  settle(facts: Facts): void {
    this.#held.get(facts)?.();
  }
}
