import type { Knob, Turn } from './moves.ts';

/** How far each knob moves, as a share of its range, for one unit along the line. */
export type Direction = [knob: Knob, rate: number][];

interface Sample {
  at: number;
  ms: number;
}

const MOST_SAMPLES = 7;
const WIDENING = 2;
/** A step that is expected to gain less than this factor is not taken. */
const LEAST_GAIN = 1.01;

/** Looks for the slowest input along one direction: widens until the peak lies between two samples, then fits parabolas. */
export class LineSearch {
  readonly direction: Direction;
  readonly #samples: Sample[];
  readonly #range: [low: number, high: number];
  /** The shortest step that changes the input. */
  readonly #grain: number;
  readonly #noticeable: number;

  /** `ms` is the cost at 0, and costs within the factor `noticeable` count as equal. */
  constructor(direction: Direction, ms: number, noticeable: number) {
    const ends = direction.map(([{ share = 0 }, rate]) => [-share / rate, (1 - share) / rate]);
    this.direction = direction;
    this.#samples = [{ at: 0, ms }];
    this.#range = [Math.min(...ends.flat()), Math.max(...ends.flat())];
    this.#grain = Math.max(1e-9, Math.min(...direction.map(([{ grain }, rate]) => grain / Math.abs(rate))));
    this.#noticeable = noticeable;
  }

  get best(): Sample {
    return this.#samples.reduce((best, each) =>
      each.ms > best.ms || (each.ms === best.ms && each.at === 0) ? each : best,
    );
  }

  /** Whether the cost varies along the line at all. */
  get matters(): boolean {
    return this.#samples.some(({ ms }) => ms * this.#noticeable < this.best.ms);
  }

  /** From the best sample to the nearest other. */
  get width(): number {
    const { at: best } = this.best;
    return Math.min(...this.#samples.flatMap(({ at }) => (at === best ? [] : Math.abs(at - best))));
  }

  turnsAt(at: number): Turn[] {
    return this.direction.map(([knob, rate]) => [knob, Math.min(1, Math.max(0, (knob.share ?? 0) + at * rate))]);
  }

  add(at: number, ms: number): void {
    this.#samples.push({ at, ms });
    this.#samples.sort((a, b) => a.at - b.at);
  }

  /** Where to sample next; undefined once that would gain little. */
  next(): number | undefined {
    const samples = this.#samples;
    if (samples.length === 1) return this.#ifNew(1) ?? this.#ifNew(-1);
    if (!this.matters || samples.length >= MOST_SAMPLES) return undefined;
    const { best } = this;
    const [left, right] = [samples[samples.indexOf(best) - 1], samples[samples.indexOf(best) + 1]];
    if (left && right) return this.#ifNew(peakOf(left, best, right));
    const inner = (left ?? right) as Sample;
    const step = (best.at - inner.at) * (best.at === 0 ? 1 : WIDENING);
    // At an end of the range, the peak may still lie just inside it.
    return (
      this.#ifNew(best.at + step) ??
      (best.at === 0 || samples.length > 3 ? undefined : this.#ifNew((best.at + inner.at) / 2))
    );
  }

  #ifNew(wanted: number | undefined): number | undefined {
    if (wanted === undefined) return undefined;
    const at = Math.min(this.#range[1], Math.max(this.#range[0], wanted));
    return this.#samples.some((sample) => Math.abs(sample.at - at) < 0.999 * this.#grain) ? undefined : at;
  }
}

/** The top of the parabola through the logarithms of three costs; undefined if the middle one is as good. */
function peakOf(left: Sample, best: Sample, right: Sample): number | undefined {
  const [toLeft, toRight] = [best.at - left.at, right.at - best.at];
  const rise = Math.log(best.ms / Math.max(1e-9, left.ms)) / toLeft;
  const fall = Math.log(best.ms / Math.max(1e-9, right.ms)) / toRight;
  const bend = (rise + fall) / (toLeft + toRight);
  const step = (rise - bend * toLeft) / (2 * bend);
  if (bend * step ** 2 > Math.log(LEAST_GAIN)) return best.at + step;
  // Between samples that are far lower, a sharp peak can hide from a parabola.
  const [drop, gap] = rise * toLeft > fall * toRight ? [rise * toLeft, -toLeft] : [fall * toRight, toRight];
  return drop > 0.5 ? best.at + 0.38 * gap : undefined;
}
