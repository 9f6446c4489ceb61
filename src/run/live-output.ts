import type { Facts, LiveRun } from './types.ts';

type Output = Parameters<LiveRun['onOutput']>;
type Sofar = NonNullable<Output[2]>;

/** A program that goes on this long after its output may be waiting for the answer to it. */
const PROMPT_MS = 500;
/** Of the output that was shown, this much is not shown again. */
const REMEMBERED_BYTES = 4096;

/** Shows the output of one run of a program that may be started twice, since it turns out to need a file. */
export class LiveOutput {
  readonly #run: LiveRun;
  readonly #wouldRestart: (sofar: Sofar) => boolean;
  readonly #shown = { stdout: Buffer.alloc(0), stderr: Buffer.alloc(0) };
  readonly #held = new Map<Facts, () => void>();

  constructor(run: LiveRun, wouldRestart: (sofar: Sofar) => boolean) {
    this.#run = run;
    this.#wouldRestart = wouldRestart;
  }

  /** Holds output back for as long as this run may not be the one that stands. */
  async attempt(start: (onOutput: LiveRun['onOutput']) => Promise<Facts>): Promise<Facts> {
    const isSecond = this.#held.size > 0;
    // What the program printed before it looked for the file comes again.
    const earlier = { ...this.#shown };
    const held: Output[] = [];
    let timer: NodeJS.Timeout | undefined;
    const release = (): void => {
      clearTimeout(timer);
      timer = undefined;
      for (const [stream, chunk] of held.splice(0)) {
        const length = Math.min(earlier[stream].length, chunk.length);
        const isRepeat = chunk.subarray(0, length).equals(earlier[stream].subarray(0, length));
        earlier[stream] = earlier[stream].subarray(isRepeat ? length : Number.POSITIVE_INFINITY);
        this.#show(stream, chunk.subarray(isRepeat ? length : 0));
      }
    };
    const facts = await start((stream, chunk, sofar = {}) => {
      held.push([stream, chunk]);
      if (sofar.readInput || !(isSecond || this.#wouldRestart(sofar))) release();
      else if (Symbol.asyncIterator in this.#run.stdin) timer ??= setTimeout(release, PROMPT_MS);
    }).finally(() => clearTimeout(timer));
    this.#held.set(facts, release);
    return facts;
  }

  /** Shows the rest of the run that stands. */
  settle(facts: Facts): void {
    this.#held.get(facts)?.();
  }

  #show(stream: Output[0], chunk: Buffer): void {
    if (chunk.length === 0) return;
    if (this.#shown[stream].length < REMEMBERED_BYTES)
      this.#shown[stream] = Buffer.concat([this.#shown[stream], chunk]);
    this.#run.onOutput(stream, chunk);
  }
}
