import { remember } from '../base/memo.ts';
import type { Curve } from './fit-times.ts';

/** Assumed until some run has been repeated, and the least that is ever assumed. */
const USUAL_NOISE = 0.1;
const MIN_NOISE = 0.01;

/** The CPU times of repeated runs. Size 0 stands for start-up. */
export class Timings {
  readonly #bySize = new Map<number, number[]>();

  add(size: number, cpuMs: number): void {
    remember(this.#bySize, size, () => []).push(cpuMs);
  }

  /** Noise only adds time, so the slower half is dropped. The least alone would favour short runs, which can slip by it. */
  typical(size: number): number {
    const times = (this.#bySize.get(size) ?? [0]).toSorted((a, b) => a - b);
    return mean(times.slice(0, Math.ceil(times.length / 2)));
  }

  curve(sizes: readonly number[]): Curve {
    const points = sizes.map((size) => ({ size, cpuMs: this.typical(size) }));
    return { startupMs: this.typical(0), noise: this.#noise(), points };
  }

  /** The likely error of a typical time as a share of it, from how repeated runs differ. */
  #noise(): number {
    const errors = [...this.#bySize]
      .filter(([, times]) => times.length > 1)
      .map(([size, times]) => (mean(times) / this.typical(size) - 1) / Math.sqrt(times.length));
    return errors.length === 0 ? USUAL_NOISE : Math.max(MIN_NOISE, 1.5 * mean(errors));
  }
}

function mean(values: readonly number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}
