import { roundMs } from '../base/units.ts';
import type { BuiltSubmission } from '../engine/built-submission.ts';
import { type Cost, clockMeter, confirmedBy } from '../engine/meter.ts';
import { totalOf } from '../language/counting/steps.ts';
import type { Session } from '../session/session.ts';
import { conclude } from './conclude.ts';
import { countCurve, timeCurve } from './curves.ts';
import { rungNear } from './ladder.ts';
import { countingMeter, measuring } from './meters.ts';
import { race } from './race.ts';
import { referenceExponent } from './reference.ts';
import { type Failure, type Findings, unmeasured } from './result.ts';
import { type Series, smallestOf } from './series.ts';

export interface StudySettings {
  all: Series[];
  /** Sets how much is measured. The counted runs follow from it alone, and never from the clock. */
  forMs: number;
  msLeft(): number;
}

/** As shares of `forMs`. */
const SHARES = { round: 0.12, run: 0.03, timedRace: 0.4 };
const MISSED_WORK =
  'most of the time goes where no steps are counted, as in a built-in hash table, so the exponent comes from the times';

/** Finds the heaviest kind of input, counts the steps on it, and times it. */
export async function study(session: Session, submission: BuiltSubmission, settings: StudySettings): Promise<Findings> {
  const { all, forMs, msLeft } = settings;
  const smallest = await smallestOf(all);
  const runSmallest = (): Promise<Cost> => clockMeter(submission, 0)(smallest, submission.limits.timeMs);
  const startup = await runSmallest();
  if (startup.stop && startup.stop.verdict !== 'RE')
    return unmeasured({ ...startup.stop, message: `on the smallest input: ${startup.stop.message}` });

  session.report({ stage: 'building with counters' });
  const clock = clockMeter(submission, startup.cpuMs);
  const unconfirmed = await countingMeter(session.builder, submission, submission.program.source, smallest);
  const counting = unconfirmed && confirmedBy(clock, unconfirmed);
  const failures: Failure[] = [];
  const runMs = SHARES.run * forMs;
  const winner = await race(measuring(session, 'comparing inputs', counting ?? clock, failures), all, {
    roundMs: SHARES.round * forMs,
    runMs,
    lanes: counting ? session.pool.jobs : 1,
    isLate: () => !counting && msLeft() < (1 - SHARES.timedRace) * forMs,
  });
  if (!winner) return unmeasured(failures[0]);

  const { series } = winner;
  const { name: sizeName, max: maxSize, mostTests = 1 } = series.size;
  const [counts, ofReference] = await Promise.all([
    counting ? countCurve(measuring(session, 'counting steps', counting, failures), winner, runMs) : [],
    referenceExponent(session, submission, smallest, winner, forMs),
  ]);
  const top = counts.at(-1);
  const from = top ? { series, rung: rungNear(series, top.size) } : winner;
  const times = await timeCurve(measuring(session, 'timing', clock, failures), from, {
    targetMs: Math.max(runMs, Math.min(3 * startup.cpuMs, 2 * runMs)),
    timeStartup: async () => (await runSmallest()).cpuMs,
    msLeft,
    decides: (curve) => !conclude(counts, curve, maxSize).isCounted,
  });
  const [failure] = failures;
  if (failure && times.points.length === 0) return unmeasured(failure);

  const { shape, exponent, margin, projectedMs, isCounted } = conclude(counts, times, maxSize);
  return {
    shape,
    exponent: rounded(exponent),
    margin: rounded(margin),
    referenceExponent: rounded(ofReference),
    projectedMs: rounded(projectedMs),
    points: times.points.map(({ size, cpuMs }) => ({ size, cpuMs: roundMs(cpuMs) })),
    startupMs: roundMs(times.startupMs),
    family: { name: series.name, sizeName, maxSize, compared: all.length },
    countedPoints: isCounted ? counts.map(({ size, steps }) => ({ size, steps: totalOf(steps) })) : undefined,
    warnings: [
      ...(failure
        ? [`${failure.verdict} ${failure.message}; the times leave out such inputs, and may be too low`]
        : []),
      ...(mostTests > 1
        ? [`each input held a single test, where there may be ${mostTests}: judge slowest also tries many`]
        : []),
      ...(counting && !isCounted && shape !== 'too-slow' ? [MISSED_WORK] : []),
    ],
  };
}

function rounded(value: number | undefined): number | null {
  return value === undefined ? null : roundMs(value);
}
