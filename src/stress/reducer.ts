import type { SourceRef } from '../language/types.ts';
import type { Verdict } from '../run/verdict.ts';
import type { stressCalls } from './calls.ts';
import { Hunt, type HuntBounds, SMALL_BYTES } from './hunt.ts';
import type { Confirmed, Prober } from './prober.ts';
import { drawnInputs, PrintedInputs, questionOf } from './sources.ts';

export interface ReduceSettings {
  seed: string;
  budgetMs: number;
  maxSize?: number;
  lanes?: number;
  onProgress?(bytes: number): void;
}

/** On a small input, a run this long is as good as endless. The final cold run has the whole limit. */
const ENDLESS_MS = 250;
/** Counts, not times, so that the result does not depend on the machine. Native runs are five times as quick. */
const TRIES_BELOW = { native: 2000, other: 400 };
const SEEDS_FOR_SHORTER = 300;
/** Looking below a local minimum is a bonus, and a slow program does not get the whole budget for it. */
const BELOW = { share: 0.3, leastMs: 3000 };

/** Makes a failure as small as it can. `best` is always confirmed, and has the verdict of the first failure. */
export class Reducer {
  best: Confirmed;
  /** False if time ran out, or the input could not be shrunk at all. */
  isMinimal = false;
  readonly #prober: Prober;
  readonly #settings: ReduceSettings;
  readonly #deadline: number;
  readonly #verdict: Verdict;
  readonly #timeMs: number | undefined;

  constructor(prober: Prober, failure: Confirmed, settings: ReduceSettings) {
    this.best = failure;
    this.#prober = prober;
    this.#settings = settings;
    this.#deadline = performance.now() + settings.budgetMs;
    this.#verdict = failure.evidence.verdict;
    const isEndless = this.#verdict === 'TLE' || (this.#verdict === 'OLE' && !prober.jury.problem.checker);
    this.#timeMs = isEndless ? Math.min(ENDLESS_MS, prober.examiner.limits.timeMs) : undefined;
  }

  /** A big input that is too slow is so because it is big, and each try would cost the whole limit. */
  get isHopeless(): boolean {
    return this.#verdict === 'TLE' && this.best.input.length > SMALL_BYTES;
  }

  /** Shrinks by the format. A local minimum is often far from the least, so it then hunts below it, and repeats. */
  async shrink(): Promise<void> {
    const { seed, maxSize } = this.#settings;
    const language = this.#prober.examiner.program.source.language.id;
    const iterations = language === 'c' || language === 'cpp' ? TRIES_BELOW.native : TRIES_BELOW.other;
    if (this.isHopeless) return;
    for (let round = 0; await this.#shrinkLocally(); round++) {
      const source = await drawnInputs(this.#prober, {
        seed: `${seed}/below/${round}`,
        maxSize,
        below: this.best.input.toString(),
      });
      const smaller = await new Hunt(this.#prober, source, { ...this.#bounds(), iterations })
        .run()
        .finally(source.close);
      if (!smaller) return;
      this.best = smaller;
    }
  }

  /** With no format, an input that we made up might be invalid, so only the generators' own are tried. */
  async findShorter(generators: readonly SourceRef[]): Promise<void> {
    const bounds = this.#bounds();
    for (let round = 0; !this.isHopeless; round++) {
      const source = new PrintedInputs(this.#prober, generators, `${this.#settings.seed}/shorter/${round}`);
      source.mostBytes = this.best.input.length - 1;
      source.lastPlace = SEEDS_FOR_SHORTER;
      const shorter = await new Hunt(this.#prober, source, bounds).run();
      if (!shorter) return;
      this.best = shorter;
      this.#settings.onProgress?.(shorter.input.length);
    }
  }

  #bounds(): HuntBounds {
    const { budgetMs, lanes } = this.#settings;
    return {
      deadline: Math.min(this.#deadline, performance.now() + Math.max(BELOW.leastMs, BELOW.share * budgetMs)),
      verdict: this.#verdict,
      timeMs: this.#timeMs,
      lanes,
    };
  }

  /** Returns whether it reached a fixed point. */
  async #shrinkLocally(): Promise<boolean> {
    const smallest = await this.#followCandidates();
    if (smallest === this.best.input) return this.isMinimal;
    const confirmed = await this.#prober.confirm(smallest);
    if (confirmed?.evidence.verdict === this.#verdict) {
      this.best = confirmed;
      return this.isMinimal;
    }
    this.isMinimal = false;
    if (!this.#prober.isWarm || this.#verdict === 'TLE') return false;
    await this.#prober.distrust(true);
    return this.#shrinkLocally();
  }

  /** The smallest input that quick runs say still fails. */
  async #followCandidates(): Promise<Buffer> {
    const modules = await this.#prober.jury.modules<typeof stressCalls>();
    let smallest = this.best.input;
    const handle = await modules.openShrink(smallest.toString());
    this.isMinimal = false;
    if (handle === undefined) return smallest;
    try {
      for (let failed = false; performance.now() < this.#deadline; ) {
        const candidate = await modules.shrink(handle, failed);
        this.isMinimal = !candidate;
        if (!candidate) break;
        const question = questionOf(candidate.input, candidate.answer);
        failed = (await this.#prober.probe([question], this.#timeMs))[0] === this.#verdict;
        if (failed) smallest = question.input;
        this.#settings.onProgress?.(smallest.length);
      }
      return smallest;
    } finally {
      modules.release(handle).catch(() => undefined);
    }
  }
}
