import type { Content } from '../base/content.ts';
import { JudgeFault } from '../base/errors.ts';
import type { BuiltSubmission } from '../engine/built-submission.ts';
import { clockMeter } from '../engine/meter.ts';
import type { SourceRef } from '../language/types.ts';
import { bundle } from '../problem/modules/bundle.ts';
import type { Problem } from '../problem/types.ts';
import type { Session } from '../session/session.ts';
import { countCurve, timeCurve } from './curves.ts';
import type { Fit } from './fit.ts';
import { fitCounts } from './fit-counts.ts';
import { fitTimes } from './fit-times.ts';
import { countingMeter, measuring } from './meters.ts';
import type { Winner } from './race.ts';

/** As shares of the job's time. */
const SHARES = { run: 0.004, timing: 0.08 };
/** The reference's exponent is given without its margin, so a vague one is left out. */
const MAX_MARGIN = 1;

/** The reference's exponent on the same inputs. Undefined if none runs on its own, or no power fits it. */
export async function referenceExponent(
  session: Session,
  submission: BuiltSubmission,
  smallest: Content,
  winner: Winner,
  forMs: number,
): Promise<number | undefined> {
  const fit = await fitReference(session, submission, smallest, winner, forMs).catch((error: unknown) => {
    // It is only there to compare with.
    if (error instanceof JudgeFault) return undefined;
    throw error;
  });
  return fit?.shape === 'power' && (fit.margin ?? 0) <= MAX_MARGIN ? fit.exponent : undefined;
}

async function fitReference(
  session: Session,
  submission: BuiltSubmission,
  smallest: Content,
  winner: Winner,
  forMs: number,
): Promise<Fit | undefined> {
  const { problem, programs } = submission;
  const ref = await asProgram(problem);
  if (!ref) return undefined;
  const stage = 'measuring the reference';
  session.report({ stage });
  const targetMs = SHARES.run * forMs;
  const generous = submission.with({ limits: programs.limits });
  const counting = await countingMeter(session.builder, generous, await programs.read(ref), smallest);
  if (counting)
    return fitCounts(await countCurve(measuring(session, stage, counting), winner, targetMs), winner.series.size.max);

  const reference = generous.with({ program: await programs.build(ref, 'the reference') });
  const timeStartup = async (): Promise<number> =>
    (await clockMeter(reference, 0)(smallest, programs.limits.timeMs)).cpuMs;
  const startupMs = await timeStartup();
  const end = performance.now() + SHARES.timing * forMs;
  const settings = {
    targetMs: targetMs + 3 * startupMs,
    timeStartup,
    msLeft: () => end - performance.now(),
    decides: () => true,
  };
  return fitTimes(await timeCurve(measuring(session, stage, clockMeter(reference, startupMs)), winner, settings));
}

async function asProgram({ reference, interactor, modules }: Problem): Promise<SourceRef | undefined> {
  if (interactor) return undefined;
  if (!modules.reference) return reference;
  const entry = `require(${JSON.stringify(modules.reference)}).solve(require('node:fs').readFileSync(0, 'utf8'));`;
  return { path: (await bundle(entry)).path, language: 'javascript' };
}
