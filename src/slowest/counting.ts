import type { Meter } from '../engine/meter.ts';
import type { TriedInput } from './moves.ts';
import type { Tester } from './tester.ts';

/** A counted run that takes this share of the time limit may be too slow without its counters too. */
const NEAR_LIMIT = 0.7;

/** Measures inputs by their steps, for as long as that is quick enough. */
export class Counting {
  /** A run has reported no steps, or passed the cap. Runs that long can be timed well, and counting them would leave time for too few. */
  isOutgrown = false;
  /** Steps differ in what they cost, so the input that was slowest by the clock is held too. */
  slowest: { input: TriedInput; cpuMs: number } | undefined;
  readonly #tester: Tester;
  readonly #meter: Meter;
  readonly #capMs: number;
  readonly #limitMs: number;

  constructor(tester: Tester, meter: Meter, capMs: number, limitMs: number) {
    this.#tester = tester;
    this.#meter = meter;
    this.#capMs = capMs;
    this.#limitMs = limitMs;
  }

  async measure(input: TriedInput): Promise<number> {
    const tester = this.#tester;
    const { cases } = tester;
    const test = cases.of(input);
    const answer = test.isUnanswered ? undefined : test.answer;
    const { workMs, readingMs, cpuMs, counted, stop } = await this.#meter(test.input, this.#capMs, answer);
    const isSlowest = cpuMs > (this.slowest?.cpuMs ?? 0);
    if (isSlowest) {
      if (this.slowest) cases.release(this.slowest.input);
      this.slowest = { input: cases.hold(input), cpuMs };
    }
    // Only the plain build is ever blamed.
    if (stop ? stop.verdict === 'TLE' : !counted) this.isOutgrown = true;
    else if ((stop && !tester.failure) || (isSlowest && cpuMs > NEAR_LIMIT * this.#limitMs)) await tester.time(input);
    return workMs + readingMs;
  }
}
