import { roundMs } from '../base/units.ts';
import type { BuiltSubmission } from '../engine/built-submission.ts';
import type { Program } from '../language/types.ts';
import type { Progress } from '../session/options.ts';
import type { Budget } from './budget.ts';
import { type CurveSettings, type Measured, measureCurve, typical } from './curve.ts';
import { type Course, type Family, hasCrashed } from './families.ts';
import { type Curve, type Fit, fitCurve, type Point } from './fit.ts';
import { type Findings, unmeasured } from './result.ts';
import { type Crash, scout } from './scout.ts';
import { interpreted, programStopwatch, referenceStopwatch, type Stopwatch } from './stopwatch.ts';

/** Each stage's share of the whole time. The runs that give the exponent take the rest. */
const SHARES = { scouting: 0.38, compiled: 0.14, reference: 0.08 };
const REFERENCE_TARGET_MS = 20;
/** The reference's exponent is given without its margin, so a vague one is left out. */
const MAX_REFERENCE_MARGIN = 1;
const MAX_ROUNDS = 30;
const STARTUP_RUNS = 3;

/** The stages of measuring one submission's growth, within a budget of time. */
export class Study {
  readonly #submission: BuiltSubmission;
  readonly #courseFor: (watch: Stopwatch) => Course;
  readonly #budget: Budget;
  readonly #report: (progress: Progress) => void;

  constructor(
    submission: BuiltSubmission,
    courseFor: (watch: Stopwatch) => Course,
    budget: Budget,
    report: (progress: Progress) => void,
  ) {
    this.#submission = submission;
    this.#courseFor = courseFor;
    this.#budget = budget;
    this.#report = report;
  }

  async run(): Promise<Findings> {
    const { program, limits } = this.#submission;
    const budget = this.#budget;
    const course = this.#courseOf(program);
    const msLeft = budget.countdown(SHARES.scouting);
    const first = await course.timeStartup(Math.min(limits.timeMs, msLeft()));
    if (first.stop && !hasCrashed(first))
      return unmeasured({ ...first.stop, message: `on the smallest input: ${first.stop.message}` });
    const startupMs = await this.#startupOf(course, [first.ms]);

    const onRun = (each: Family, at: number): void => this.#progress('comparing inputs', each, at);
    const { family, size, crashes } = await scout(course.families, { startupMs, msLeft, runMs: budget.runMs, onRun });
    if (!family) return unmeasured({ verdict: 'RE', message: describeStop(crashes[0] as Crash, course) });

    const steady = await this.#timeInterpreted(family, size);
    const real = await this.#measure('timing', course, family, {
      size,
      startupMs,
      targetMs: Math.max(budget.runMs(), Math.min(3 * startupMs, budget.shareMs(0.05))),
      maxRounds: steady ? 2 : MAX_ROUNDS,
      msLeft: budget.countdown(1, SHARES.reference),
    });
    const reference = await this.#timeReference(family);

    const fit = fitCurve(steady ?? real, family.size.max);
    const stops = [...(real.stop ? [{ ...real.stop, family: family.name }] : []), ...crashes];
    const stop = stops.find(({ verdict }) => verdict !== 'TLE' || fit.shape === 'too-slow');
    const { name, max } = family.size;
    return {
      shape: fit.shape,
      exponent: rounded(fit.exponent),
      margin: rounded(fit.margin),
      referenceExponent: rounded(reference?.exponent),
      projectedMs: rounded(project(real, steady ? { ...fit, topWorkMs: undefined } : fit, max)),
      points: roundedPoints(real),
      startupMs: roundMs(real.startupMs),
      family: { name: family.name, sizeName: name, maxSize: max, compared: course.families.length },
      interpretedPoints: steady && roundedPoints(steady),
      warnings: stop
        ? [`${stop.verdict} ${describeStop(stop, course)}; the times leave out such inputs, and may be too low`]
        : [],
    };
  }

  /**
   * A JIT compiler makes each step cheaper as a run goes on, which flattens the curve by a whole power or more.
   * In the interpreter every step costs the same, so the exponent is taken there.
   */
  async #timeInterpreted({ name, size }: Family, compiledSize: number): Promise<Curve | undefined> {
    const program = interpreted(this.#submission.program, compiledSize < size.max);
    if (!program) return undefined;
    const course = this.#courseOf(program);
    const startupMs = await this.#startupOf(course);
    const curve = await this.#measure('timing without the JIT', course, familyNamed(course, name), {
      size: compiledSize / 2.5,
      startupMs,
      targetMs: Math.max(this.#budget.runMs(), Math.min(3 * startupMs, this.#budget.shareMs(0.05))),
      maxRounds: MAX_ROUNDS,
      msLeft: this.#budget.countdown(1, SHARES.compiled + SHARES.reference),
    });
    return fitCurve(curve).shape === 'too-slow' ? undefined : curve;
  }

  async #timeReference({ name, size }: Family): Promise<Fit | undefined> {
    const watch = await referenceStopwatch(this.#submission);
    if (!watch) return undefined;
    const course = this.#courseFor(watch);
    // It may also use time that the submission did not need.
    const msLeft = this.#budget.countdown(3 * SHARES.reference);
    const startupMs = await this.#startupOf(course);
    const curve = await this.#measure('timing the reference', course, familyNamed(course, name), {
      size: size.max ** 0.85,
      startupMs,
      targetMs: REFERENCE_TARGET_MS + 3 * startupMs,
      minRounds: startupMs < REFERENCE_TARGET_MS / 3 ? 3 : 1,
      maxRounds: MAX_ROUNDS,
      msLeft,
    });
    const fit = fitCurve(curve);
    return fit.shape === 'power' && (fit.margin ?? 0) <= MAX_REFERENCE_MARGIN ? fit : undefined;
  }

  #courseOf(program: Program): Course {
    const { limits } = this.#submission;
    return this.#courseFor(this.#budget.paced(programStopwatch(this.#submission, program, limits)));
  }

  #measure(stage: string, course: Course, family: Family, settings: CurveSettings): Promise<Measured> {
    return measureCurve(course, family, { ...settings, onRun: (size) => this.#progress(stage, family, size) });
  }

  async #startupOf(course: Course, times: number[] = []): Promise<number> {
    while (times.length === 0 || (times.length < STARTUP_RUNS && typical(times) < this.#budget.runMs() / 2))
      times.push((await course.timeStartup(this.#budget.shareMs(SHARES.scouting))).ms);
    return typical(times);
  }

  #progress(stage: string, { name, size }: Family, at: number): void {
    this.#report({ stage, detail: `${name}, ${size.name} = ${at}` });
  }
}

function project({ points, startupMs }: Curve, fit: Fit, size: number): number | undefined {
  const last = points.at(-1);
  if (!last || last.size === size) return last?.cpuMs;
  const { exponent, topWorkMs = Math.max(0, last.cpuMs - startupMs) } = fit;
  return exponent === undefined ? undefined : startupMs + topWorkMs * (size / last.size) ** exponent;
}

function describeStop({ family, size, message }: Crash, course: Course): string {
  return `on ${family} inputs at ${familyNamed(course, family).size.name} = ${size}: ${message}`;
}

function familyNamed({ families }: Course, name: string): Family {
  return families.find((family) => family.name === name) as Family;
}

function rounded(value: number | undefined): number | null {
  return value === undefined ? null : roundMs(value);
}

function roundedPoints({ points }: Curve): Point[] {
  return points.map(({ size, cpuMs }) => ({ size, cpuMs: roundMs(cpuMs) }));
}
