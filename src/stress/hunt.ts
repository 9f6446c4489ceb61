import { inLanes } from '../base/lanes.ts';
import type { Trial } from '../problem/types.ts';
import type { Verdict } from '../run/verdict.ts';
import type { Confirmed, Prober } from './prober.ts';
import type { InputSource } from './sources.ts';

export interface HuntBounds {
  /** On the clock of `performance.now()`. */
  deadline: number;
  iterations?: number;
  /** Only this verdict counts, and quick runs stop after `timeMs`. */
  verdict?: Verdict;
  timeMs?: number;
  lanes?: number;
}

/** Runs a source's inputs on every lane until one fails. Of several failures it finds the earliest in the source's order. */
export class Hunt {
  iterations = 0;
  found: Confirmed | undefined;
  /** The source ran dry. */
  isExhausted = false;
  readonly #prober: Prober;
  readonly #source: InputSource;
  readonly #bounds: HuntBounds;
  #chunks = 0;
  #foundIn = Number.POSITIVE_INFINITY;
  #unclaimed: number;
  /** Chunks claim their share of the iterations in order, however long each takes to make. */
  #claims: Promise<unknown> = Promise.resolve();

  constructor(prober: Prober, source: InputSource, bounds: HuntBounds) {
    this.#prober = prober;
    this.#source = source;
    this.#bounds = bounds;
    this.#unclaimed = bounds.iterations ?? Number.POSITIVE_INFINITY;
  }

  async run(onProgress?: () => void): Promise<Confirmed | undefined> {
    await inLanes(this.#bounds.lanes ?? this.#prober.jury.builder.pool.jobs, async (hasFailed) => {
      const isOver = (chunk: number): boolean =>
        hasFailed() || chunk > this.#foundIn || performance.now() > this.#bounds.deadline;
      while (this.#unclaimed > 0 && !this.isExhausted && !isOver(this.#chunks)) {
        const chunk = this.#chunks++;
        for (let trials = await this.#claim(); trials.length > 0 && !isOver(chunk); ) {
          trials = await this.#try(chunk, trials);
          onProgress?.();
        }
      }
    });
    return this.found;
  }

  #claim(): Promise<Trial[]> {
    const claim = Promise.all([this.#source.next(), this.#claims]).then(([trials]) => {
      this.isExhausted ||= !trials;
      const claimed = trials?.slice(0, this.#unclaimed) ?? [];
      this.#unclaimed -= claimed.length;
      return claimed;
    });
    this.#claims = claim;
    return claim;
  }

  /** Returns the trials that are still to run. */
  async #try(chunk: number, trials: Trial[]): Promise<Trial[]> {
    const { verdict: wanted, timeMs } = this.#bounds;
    const verdicts = await this.#prober.probe(trials, timeMs);
    const suspect = verdicts.findIndex((verdict) => (wanted ? verdict === wanted : verdict !== 'AC'));
    this.iterations += suspect < 0 ? verdicts.length : suspect + 1;
    if (suspect < 0) return trials.slice(verdicts.length);
    if (chunk > this.#foundIn) return [];

    const confirmed = await this.#prober.confirm(trials[suspect]?.input as Buffer);
    // A run near the time limit may go either way without anything being amiss.
    if (!confirmed && verdicts[suspect] !== 'TLE') await this.#prober.distrust();
    if (!confirmed || (wanted && confirmed.evidence.verdict !== wanted)) return trials.slice(suspect + 1);
    if (chunk < this.#foundIn) [this.found, this.#foundIn] = [confirmed, chunk];
    return [];
  }
}
