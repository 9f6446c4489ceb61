import type { Fields } from './bound.ts';
import type { Block } from './parts/block.ts';
import type { Rng } from './rng.ts';
import type { RandomStyle } from './types.ts';

const ATTEMPTS = 2000;
/** A style may contradict the rules, and large inputs meet a rule by luck less often than small ones. */
const ATTEMPTS_WITH_VALUES = 2;
const ATTEMPTS_WITH_LENGTHS = 8;
const ATTEMPTS_PER_SIZE = 20;

export function random(block: Block, rng: Rng, maxSize: number, style: RandomStyle | undefined): Fields {
  let fault: string | undefined;
  let size = maxSize;
  for (let attempt = 1; attempt <= ATTEMPTS; attempt++) {
    const fields: Fields = {};
    const values = attempt <= ATTEMPTS_WITH_VALUES ? style?.values : undefined;
    const lengths = attempt <= ATTEMPTS_WITH_LENGTHS ? style?.lengths : undefined;
    block.random({ rng, maxSize: size, lengths, values, without: lengths && style?.without }, fields);
    fault = block.check(fields);
    if (fault === undefined) return fields;
    if (attempt % ATTEMPTS_PER_SIZE === 0) size = Math.max(Math.min(maxSize, 8), Math.floor(size / 2));
  }
  throw new Error(`no valid input in ${ATTEMPTS} random attempts (${fault}): give that rule a repair function`);
}
