import type { Rng } from '../../values/rng.ts';
import { RUN_BYTES } from '../types.ts';

/** Most bugs show at these sizes, so they get a larger share of the time. */
const SMALL = 16;
const SMALL_SHARE = 4;
const REPEAT_PENALTY = 4;

/** A brute force may be slow in the values as well as in the size. One more of these comes into use every few draws. */
const MAGNITUDES = [3, 10, 20, 50, 100, 1000, 1e4, 1e5, 1e6];
const DRAWS_PER_MAGNITUDE = 8;
const CAPPED_SHARE = 0.4;

interface Band {
  low: number;
  high: number;
  spent: number;
  lastCost: number;
  repeatsInARow: number;
}

/**
 * Picks sizes from bands 1-2, 3-4, 5-8 and so on, so that each band gets about the same time: tiny inputs come
 * first and by the thousand, larger ones seldom. Cost is counted in bytes, so the order is reproducible.
 */
export class SizeSchedule {
  readonly #bands: Band[] = [];
  #draws = 0;

  constructor(minSize: number, maxSize: number) {
    for (let low = minSize; low <= maxSize; ) {
      const high = Math.min(maxSize, Math.max(2, 2 ** Math.ceil(Math.log2(low))));
      const headStart = 4 * RUN_BYTES * this.#bands.length ** 2;
      this.#bands.push({ low, high, spent: headStart, lastCost: 0, repeatsInARow: 0 });
      low = high + 1;
    }
  }

  pick(rng: Rng): number {
    let best = this.#bands[0] as Band;
    let bestTotal = Number.POSITIVE_INFINITY;
    let guess = RUN_BYTES;
    for (const band of this.#bands) {
      // A band not yet tried may cost four times the one below, as a grid does.
      guess = band.lastCost || 4 * guess;
      const total = band.spent + guess;
      if (total < bestTotal) [best, bestTotal] = [band, total];
      if (!band.lastCost) break;
    }
    return sizeWithin(best, rng);
  }

  /** How far from zero the next input's values may be; undefined for as far as its limits allow. */
  pickMagnitude(rng: Rng): number | undefined {
    const reached = MAGNITUDES.slice(0, Math.ceil(++this.#draws / DRAWS_PER_MAGNITUDE));
    if (reached.length < MAGNITUDES.length) return reached.at(-1);
    return rng.chance(CAPPED_SHARE) ? rng.pick(reached) : undefined;
  }

  /** A draw that gave nothing new costs more each time, so a band that is used up soon stops being drawn. */
  charge(size: number, bytes: number, wasNew: boolean): void {
    const band = this.#bands.find(({ high }) => size <= high);
    if (!band) return;
    band.lastCost = (RUN_BYTES + bytes) / (band.high <= SMALL ? SMALL_SHARE : 1);
    band.repeatsInARow = wasNew ? 0 : band.repeatsInARow + 1;
    band.spent += band.lastCost * (1 + REPEAT_PENALTY * band.repeatsInARow);
  }
}

/** Buffers, blocks and narrow counters end at a power of two, and break there or just after. */
function sizeWithin({ low, high }: Band, rng: Rng): number {
  return rng.chance(0.45) ? rng.pick([high, high, low, Math.min(high, low + 1)]) : rng.int(low, high);
}
