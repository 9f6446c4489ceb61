import type { Fields } from './bound.ts';
import type { Block } from './parts/block.ts';
import { feedSingles } from './parts/feed.ts';
import type { Draw } from './refit.ts';
import { createRng, type Rng } from './rng.ts';
import type { RandomStyle } from './types.ts';

const ATTEMPTS = 2000;
/** A style may contradict the rules, and large inputs meet a rule by luck less often than small ones. */
const ATTEMPTS_WITH_VALUES = 2;
const ATTEMPTS_WITH_LENGTHS = 8;
const ATTEMPTS_PER_SIZE = 20;
/** More than any contest's input, and less than what limits that multiply would allow. */
const ROOM_BYTES = 32_000_000;
/** How far above the least length that the limits state a first valid input is looked for. */
const SIZES_PROBED = [0, 1, 2, 3, 4, 6, 10, 20, 50];

/** A format that `isRecorded` draws as it always has, unless the style has a shape. */
export function random(
  block: Block,
  rng: Rng,
  maxSize: number,
  style: RandomStyle | undefined,
  isRecorded: boolean,
): Fields {
  const bounded = !isRecorded || style?.shape !== undefined;
  let fault: string | undefined;
  let size = maxSize;
  for (let attempt = 1; attempt <= ATTEMPTS; attempt++) {
    const fields: Fields = {};
    const values = attempt <= ATTEMPTS_WITH_VALUES ? style?.values : undefined;
    const lengths = attempt <= ATTEMPTS_WITH_LENGTHS ? style?.lengths : undefined;
    const draw: Draw = { rng, maxSize: size, lengths, values, without: lengths && style?.without };
    block.random(bounded ? boundedDraw(block, draw, style, attempt) : draw, fields);
    fault = block.check(fields);
    if (fault === undefined) return fields;
    const shrinks = bounded && size > 1000 ? attempt > ATTEMPTS_WITH_LENGTHS : attempt % ATTEMPTS_PER_SIZE === 0;
    if (shrinks) size = Math.max(Math.min(maxSize, 8), Math.floor(size / 2));
  }
  const cure = isRecorded ? 'give that rule a repair function' : 'its limits may contradict each other';
  throw new Error(`no valid input in ${ATTEMPTS} random attempts (${fault}): ${cure}`);
}

/** `1 <= n, m` promises no graph of one vertex and one edge. Undefined if no small input is valid. */
export function leastDrawnSize(block: Block, minSize: number, maxSize: number): number | undefined {
  return [...new Set(SIZES_PROBED.map((more) => Math.min(maxSize, minSize + more)))].find((size) => {
    try {
      return random(block, createRng('least'), size, undefined, false);
    } catch {
      return false;
    }
  });
}

function boundedDraw(block: Block, draw: Draw, style: RandomStyle | undefined, attempt: number): Draw {
  const whole = attempt <= ATTEMPTS_WITH_LENGTHS ? style?.shape : undefined;
  // The single values go first: they are the likeliest to break a rule, and the least of a shape.
  const shape = whole && attempt > ATTEMPTS_WITH_VALUES ? { ...whole, singles: undefined } : whole;
  const bounded = { ...draw, shape, room: { bytes: ROOM_BYTES }, slack: attempt - 1 };
  return { ...bounded, feed: feedSingles(block, bounded) };
}
