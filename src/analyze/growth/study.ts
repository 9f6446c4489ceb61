import type { Examiner } from '../../judge/examiner.ts';
import { roundMs } from '../../judge/run-suite.ts';
import type { Progress } from '../../session/options.ts';
import { type CurveSettings, type Measured, measureCurve, typical } from './curve.ts';
import { type Course, type Family, hasCrashed } from './families.ts';
import { type Curve, type Fit, fitCurve, type Point } from './fit.ts';
import { type Findings, unmeasured } from './result.ts';
import { type Crash, scout } from './scout.ts';
import { interpreted, programStopwatch, referenceStopwatch, type Stopwatch } from './stopwatch.ts';

/** Where each stage must end, as shares of the whole time. `compiled` is for a program that is also run interpreted. */
const ENDS = { scouting: 0.33, reference: 0.45, compiled: 0.62, all: 1 };
/** The longest run, as a share of the whole time: long enough to be steady, and short enough to repeat. */
const TARGET_SHARE = 0.045;
const REFERENCE_TARGET_MS = 40;
const MAX_ROUNDS = 30;
const STARTUP_RUNS = 3;

/** The stages of measuring one submission's growth, within a budget of time. */
export class Study {
  readonly #examiner: Examiner;
  readonly #courseFor: (watch: Stopwatch) => Course;
  readonly #budgetMs: number;
  readonly #report: (progress: Progress) => void;
  readonly #started = performance.now();

  constructor(
    examiner: Examiner,
    courseFor: (watch: Stopwatch) => Course,
    budgetMs: number,
    report: (progress: Progress) => void,
  ) {
    this.#examiner = examiner;
    this.#courseFor = courseFor;
    this.#budgetMs = budgetMs;
    this.#report = report;
  }

  async run(): Promise<Findings> {
    const { jury, program, limits } = this.#examiner;
    const course = this.#courseFor(programStopwatch(jury, program, limits));
    const first = await course.timeStartup(Math.min(limits.timeMs, ENDS.scouting * this.#budgetMs));
    if (first.stop && !hasCrashed(first))
      return unmeasured({ ...first.stop, message: `on the smallest input: ${first.stop.message}` });
    const startupMs = Math.min(first.ms, await this.#startupOf(course));

    const { family, size, crashes } = await scout(course.families, {
      startupMs,
      isLate: () => this.#msLeft(ENDS.scouting) < 0,
      onRun: (each, at) => this.#progress('comparing inputs', each, at),
    });
    if (!family) return unmeasured({ verdict: 'RE', message: describeCrash(crashes[0] as Crash, course) });

    const reference = await this.#timeReference(family);
    const slowed = interpreted(program);
    const targetMs = TARGET_SHARE * this.#budgetMs;
    const real = await this.#measure('timing', course, family, slowed ? ENDS.compiled : ENDS.all, {
      size,
      startupMs,
      targetMs,
      maxRounds: slowed ? 2 : MAX_ROUNDS,
    });
    const steady = slowed && (await this.#timeInterpreted(programStopwatch(jury, slowed, limits), family, real));
    const fit = fitCurve(steady ?? real);
    if (real.stop?.verdict === 'RE') crashes.unshift({ ...real.stop, family: family.name });
    return {
      shape: fit.shape,
      exponent: rounded(fit.exponent),
      margin: rounded(fit.margin),
      referenceExponent: rounded(reference?.exponent),
      projectedMs: rounded(project(real, steady ? fit : fitCurve(real), family.size.max, Boolean(steady))),
      points: roundedPoints(real),
      startupMs: roundMs(real.startupMs),
      family: {
        name: family.name,
        sizeName: family.size.name,
        maxSize: family.size.max,
        compared: course.families.length,
      },
      interpretedPoints: steady && roundedPoints(steady),
      warnings: [
        ...crashes.slice(0, 1).map((crash) => `RE ${describeCrash(crash, course)}`),
        ...(real.stop?.verdict === 'MLE' || real.stop?.verdict === 'OLE'
          ? [`${real.stop.verdict} ${describeCrash({ ...real.stop, family: family.name }, course)}`]
          : []),
      ],
    };
  }

  /**
   * A JIT compiler makes each step cheaper as a run goes on, which flattens the curve by a whole power or more.
   * In the interpreter every step costs the same, so the exponent is taken there.
   */
  async #timeInterpreted(watch: Stopwatch, { name }: Family, real: Curve): Promise<Curve | undefined> {
    const course = this.#courseFor(watch);
    const curve = await this.#measure('timing without the JIT', course, familyNamed(course, name), ENDS.all, {
      size: real.points[0]?.size ?? 0,
      startupMs: await this.#startupOf(course),
      targetMs: 0.8 * TARGET_SHARE * this.#budgetMs,
      maxRounds: MAX_ROUNDS,
    });
    return fitCurve(curve).shape === 'too-slow' ? undefined : curve;
  }

  async #timeReference({ name, size }: Family): Promise<Fit | undefined> {
    const watch = await referenceStopwatch(this.#examiner.jury);
    if (!watch) return undefined;
    const course = this.#courseFor(watch);
    const end = Math.min(ENDS.reference, 1 - this.#msLeft(1) / this.#budgetMs + ENDS.reference - ENDS.scouting);
    const startupMs = await this.#startupOf(course);
    const curve = await this.#measure('timing the reference', course, familyNamed(course, name), end, {
      size: size.max ** 0.7,
      startupMs,
      targetMs: REFERENCE_TARGET_MS + 4 * startupMs,
      maxRounds: MAX_ROUNDS,
    });
    return fitCurve(curve);
  }

  #measure(
    stage: string,
    course: Course,
    family: Family,
    end: number,
    settings: Omit<CurveSettings, 'msLeft'>,
  ): Promise<Measured> {
    return measureCurve(course, family, {
      ...settings,
      msLeft: () => this.#msLeft(end),
      onRun: (size) => this.#progress(stage, family, size),
    });
  }

  async #startupOf(course: Course): Promise<number> {
    const times: number[] = [];
    do times.push((await course.timeStartup(ENDS.scouting * this.#budgetMs)).ms);
    while (times.length < STARTUP_RUNS && typical(times) < this.#budgetMs / 50);
    return typical(times);
  }

  #msLeft(end: number): number {
    return this.#started + end * this.#budgetMs - performance.now();
  }

  #progress(stage: string, { name, size }: Family, at: number): void {
    this.#report({ stage, detail: `${name}, ${size.name} = ${at}` });
  }
}

/** With `isBorrowed`, the fit is of other runs, and lends only its exponent. */
function project({ points, startupMs }: Curve, fit: Fit, size: number, isBorrowed: boolean): number | undefined {
  const last = points.at(-1);
  if (!last || last.size === size) return last?.cpuMs;
  if (!fit.workMsAt) return undefined;
  const scale = isBorrowed ? (last.cpuMs - startupMs) / fit.workMsAt(last.size) : 1;
  return startupMs + scale * fit.workMsAt(size);
}

function describeCrash({ family, size, message }: Crash, course: Course): string {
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
