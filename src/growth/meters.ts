import type { Content } from '../base/content.ts';
import type { BuiltSubmission } from '../engine/built-submission.ts';
import { type Cost, type Meter, stepMeter } from '../engine/meter.ts';
import type { Builder } from '../language/builder.ts';
import { buildCounted } from '../language/counting/counter.ts';
import type { Source } from '../language/types.ts';
import type { Session } from '../session/session.ts';
import type { Measure } from './ladder.ts';
import type { Failure } from './result.ts';

/** Counts a source's steps past those on the `smallest` input, under the submission's limits. Undefined if it cannot. */
export async function countingMeter(
  builder: Builder,
  submission: BuiltSubmission,
  source: Source,
  smallest: Content,
): Promise<Meter | undefined> {
  const program = await buildCounted(builder, source);
  if (!program) return undefined;
  const { counted } = await stepMeter(submission, program)(smallest, submission.limits.timeMs);
  return counted && remembering(stepMeter(submission, program, counted.steps));
}

/** Runs that end badly, other than by passing their cap, are added to `failures`. */
export function measuring(session: Session, stage: string, meter: Meter, failures: Failure[] = []): Measure {
  return async ({ name, size: { name: sizeName }, inputAt }, size, capMs) => {
    session.report({ stage, detail: `${name}, ${sizeName} = ${size}` });
    const input = await inputAt(size);
    const cost = input && { ...(await meter(input, capMs)), size: input.size };
    if (cost?.stop && cost.stop.verdict !== 'TLE')
      failures.push({ ...cost.stop, message: `on ${name} inputs at ${sizeName} = ${cost.size}: ${cost.stop.message}` });
    return cost;
  };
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
