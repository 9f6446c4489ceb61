import type { Stopwatch } from './stopwatch.ts';

/** The CPU time of the longest run, as a share of the whole: long enough to be steady, and short enough to repeat. */
const RUN_SHARE = 0.045;
/** Keeps the first few runs from deciding the pace. */
const PRIOR_MS = 100;
const MIN_PACE = 0.1;

/** Wall time to spend, and how much CPU time that buys on a machine that has other work. */
export class Budget {
  readonly #totalMs: number;
  readonly #end: number;
  #cpuMs = PRIOR_MS;
  #wallMs = PRIOR_MS;

  constructor(totalMs: number) {
    this.#totalMs = totalMs;
    this.#end = performance.now() + totalMs;
  }

  /** How much CPU time one run may take. */
  readonly runMs = (): number =>
    RUN_SHARE * this.#totalMs * Math.max(MIN_PACE, Math.min(1, this.#cpuMs / this.#wallMs));

  /** The same stopwatch, from whose runs the budget learns the machine's pace. */
  paced(watch: Stopwatch): Stopwatch {
    return async (input, capMs) => {
      const started = performance.now();
      const reading = await watch(input, capMs);
      this.#cpuMs += reading.ms;
      this.#wallMs += performance.now() - started;
      return reading;
    };
  }

  shareMs(share: number): number {
    return share * this.#totalMs;
  }

  /** Counts down a stage that may take `share` of the whole, and must leave `reserve` of it. */
  countdown(share: number, reserve = 0): () => number {
    const end = Math.min(performance.now() + this.shareMs(share), this.#end - this.shareMs(reserve));
    return () => end - performance.now();
  }
}
