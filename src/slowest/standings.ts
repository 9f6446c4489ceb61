import type { Specimen } from './moves.ts';

export interface Timed {
  specimen: Specimen;
  /** The least of its runs, since noise only adds. */
  ms: number;
}

const KEPT = 4;
/** Of the leader's time, the surplus that makes an input an outsider. Less may be noise. */
const LEAST_SURPLUS = 0.05;

/** The inputs worth climbing from. All others are released. */
export class Standings {
  /** The slowest first. */
  readonly leaders: Timed[] = [];
  /**
   * The smaller input that is slowest for its size. Merely reading a large input takes time, which hides the foot of
   * a higher peak among the smaller ones.
   */
  outsider: Timed | undefined;
  /** Being run again, and so not to be released. */
  readonly running = new Set<Timed>();
  readonly #release: (specimen: Specimen) => void;
  readonly #startupMs: number;
  #held: Timed[] = [];

  constructor(startupMs: number, release: (specimen: Specimen) => void) {
    this.#startupMs = startupMs;
    this.#release = release;
  }

  add(timed: Timed): void {
    this.#held.push(timed);
    this.update();
  }

  has(timed: Timed): boolean {
    return this.#held.includes(timed);
  }

  /** How much longer it takes than the leader would, cut down to its size. */
  surplusMs({ ms, specimen }: Timed): number {
    const [leader] = this.leaders;
    if (!leader) return 0;
    const share = Math.min(1, specimen.bytes / leader.specimen.bytes);
    return ms - this.#startupMs - share * (leader.ms - this.#startupMs);
  }

  /** To be called when a time has changed. */
  update(): void {
    const all = this.#held.sort((a, b) => b.ms - a.ms);
    this.leaders.splice(0, KEPT, ...all.slice(0, KEPT));
    const least = LEAST_SURPLUS * (all[0]?.ms ?? 0);
    [this.outsider] = all
      .filter((each) => this.surplusMs(each) > least)
      .sort((a, b) => this.surplusMs(b) - this.surplusMs(a));
    this.#held = all.filter((each, place) => place < KEPT || each === this.outsider || this.running.has(each));
    for (const each of all) if (!this.has(each)) this.#release(each.specimen);
  }
}
