import { inLanes } from '../base/lanes.ts';
import type { Verdict } from '../run/verdict.ts';
import type { Confirmed, Prober, Question } from './prober.ts';
import type { InputSource } from './sources.ts';

export interface HuntBounds {
  /** On the clock of `performance.now()`. */
  deadline: number;
  iterations?: number;
  /** The deadline waits for one run, since a hunt that tried nothing must not pass for one that found nothing. */
  mustTry?: boolean;
  /** Only this verdict counts, and quick runs stop after `timeMs`. */
  verdict?: Verdict;
  timeMs?: number;
  lanes?: number;
}

export const SMALL_BYTES = 2048;
/** On a small input, a run this long goes straight to the cold run that confirms it, so that the limit is waited out once. */
const SUSPECT_MS = 1000;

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
    const { deadline, mustTry } = this.#bounds;
    await inLanes(this.#bounds.lanes ?? this.#prober.jury.builder.pool.jobs, async (hasFailed) => {
      const isOver = (chunk: number): boolean =>
        hasFailed() || chunk > this.#foundIn || (performance.now() > deadline && !(mustTry && this.iterations === 0));
      while (this.#unclaimed > 0 && !this.isExhausted && !isOver(this.#chunks)) {
        const chunk = this.#chunks++;
        for (let questions = await this.#claim(); questions.length > 0 && !isOver(chunk); ) {
          questions = await this.#try(chunk, questions);
          onProgress?.();
        }
      }
    });
    return this.found;
  }

  #claim(): Promise<Question[]> {
    const claim = Promise.all([this.#source.next(), this.#claims]).then(([questions]) => {
      this.isExhausted ||= !questions;
      const claimed = questions?.slice(0, this.#unclaimed) ?? [];
      this.#unclaimed -= claimed.length;
      return claimed;
    });
    this.#claims = claim;
    return claim;
  }

  /** Returns the questions that are still to run. */
  async #try(chunk: number, questions: Question[]): Promise<Question[]> {
    const { verdict: wanted } = this.#bounds;
    const isCapped = !wanted && questions.every(({ input }) => input.length <= SMALL_BYTES);
    const timeMs = isCapped ? Math.min(SUSPECT_MS, this.#prober.examiner.limits.timeMs) : this.#bounds.timeMs;
    const wasWarm = this.#prober.isWarm;
    const verdicts = await this.#prober.probe(questions, timeMs);
    const suspect = verdicts.findIndex((verdict) => (wanted ? verdict === wanted : verdict !== 'AC'));
    this.iterations += suspect < 0 ? verdicts.length : suspect + 1;
    if (suspect < 0) return questions.slice(verdicts.length);
    if (chunk > this.#foundIn) return [];

    const confirmed = await this.#prober.confirm(questions[suspect]?.input as Buffer);
    // A run near the time limit may go either way without anything being amiss.
    if (!confirmed && verdicts[suspect] !== 'TLE') await this.#prober.distrust(wasWarm);
    if (!confirmed || (wanted && confirmed.evidence.verdict !== wanted)) return questions.slice(suspect + 1);
    if (chunk < this.#foundIn) [this.found, this.#foundIn] = [confirmed, chunk];
    return [];
  }
}
