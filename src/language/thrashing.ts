import { discard, textOf } from '../base/content.ts';
import type { Facts, Launch } from '../run/types.ts';
import { type Ruling, ruleOnLimit } from '../run/verdict.ts';
import type { Language } from './types.ts';

/** The second run has to get as far as the first, on a machine that may be busier. */
const MORE_TIME = 1.5;

/**
 * A runtime whose heap is full may spend all its time collecting before it gives up. For a run that was out of time,
 * this gives MLE if it was so, and nothing otherwise. `run` repeats the same input.
 */
export async function ruleOnThrashing(
  { thrashing, outOfMemory }: Language,
  facts: Facts,
  launch: Launch,
  run: (launch: Launch) => Promise<Facts>,
): Promise<Ruling | undefined> {
  const { limits, argv, killAfterMs = limits.timeMs } = launch;
  if (!thrashing?.isPossible(facts.peakKiB ?? 0, limits)) return undefined;
  if (outOfMemory?.test(facts.stderr)) return ruleOnLimit('memory', limits);

  const again = await run({
    ...launch,
    argv: argv.toSpliced(1, 0, ...thrashing.runFlags),
    killAfterMs: killAfterMs * MORE_TIME,
  });
  const ranOut =
    outOfMemory?.test(again.stderr) || (again.ending.kind === 'stopped' && again.ending.reason === 'memory');
  const isThrashing = ranOut || thrashing.shows(textOf(again.stdout), limits);
  discard(again.stdout);
  return isThrashing ? ruleOnLimit('memory', limits) : undefined;
}
