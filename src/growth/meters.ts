import type { Content } from '../base/content.ts';
import { JudgeFault } from '../base/errors.ts';
import type { BuiltSubmission } from '../engine/built-submission.ts';
import { type Cost, confirmedBy, type Meter, stepMeter } from '../engine/meter.ts';
import type { Builder } from '../language/builder.ts';
import { buildCounted, type CountedProgram } from '../language/counting/counter.ts';
import type { SourceRef } from '../language/types.ts';
import { bundle } from '../problem/modules/bundle.ts';
import type { Problem } from '../problem/types.ts';

/** Counts the submission's steps. Undefined if they cannot be counted. */
export async function submissionMeter(
  builder: Builder,
  submission: BuiltSubmission,
  smallest: Content,
  clock: Meter,
): Promise<Meter | undefined> {
  const counted = await buildCounted(builder, submission.program.source);
  const meter = counted && (await pastStartup(submission, counted, smallest));
  return meter && confirmedBy(clock, meter);
}

/** Counts the reference's steps. Undefined if there is none that runs on its own, or it cannot be counted. */
export async function referenceMeter(
  builder: Builder,
  submission: BuiltSubmission,
  smallest: Content,
): Promise<Meter | undefined> {
  const { problem, programs } = submission;
  try {
    const ref = await asProgram(problem);
    const counted = ref && (await buildCounted(builder, await programs.read(ref)));
    return counted && (await pastStartup(submission.with({ limits: programs.limits }), counted, smallest));
  } catch (error) {
    // The reference is only there to compare with.
    if (error instanceof JudgeFault) return undefined;
    throw error;
  }
}

/** Undefined if no steps are reported even on the smallest input. */
async function pastStartup(
  submission: BuiltSubmission,
  program: CountedProgram,
  smallest: Content,
): Promise<Meter | undefined> {
  const { counted } = await stepMeter(submission, program)(smallest, submission.limits.timeMs);
  return counted && remembering(stepMeter(submission, program, counted.steps));
}

/** A count is the same every time, so a run that has finished is not made again. */
function remembering(meter: Meter): Meter {
  const costs = new Map<Content, Cost>();
  return async (input, capMs) => {
    const cost = costs.get(input) ?? (await meter(input, capMs));
    if (!cost.stop) costs.set(input, cost);
    return cost;
  };
}

async function asProgram({ reference, interactor, modules }: Problem): Promise<SourceRef | undefined> {
  if (interactor || !modules.reference) return interactor ? undefined : reference;
  const entry = `require(${JSON.stringify(modules.reference)}).solve(require('node:fs').readFileSync(0, 'utf8'));`;
  return { path: (await bundle(entry)).path, language: 'javascript' };
}
