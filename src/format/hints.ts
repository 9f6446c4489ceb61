import type { Axis, Series } from './anatomy.ts';
import type { Fields } from './bound.ts';
import type { Draw } from './refit.ts';
import type { Rng } from './rng.ts';
import type { Hint } from './types.ts';
import type { Domain } from './values/item.ts';

/** A hint that fits nowhere is passed over for another, this many times. */
const TRIES = 8;

/** Puts one hint, or a few in a row, at a random place. */
export function hintValues(series: Series, hints: readonly Hint[], rng: Rng): void {
  const from = rng.int(0, series.length - 1);
  series.each(from, Math.min(series.length, from + rng.pick([1, 1, 1, 1, 2, 3])), (holder, key, domain) => {
    for (let tries = 0; tries < TRIES; tries++) {
      const value = asValue(rng.pick(hints), holder[key], domain, rng);
      if (value === holder[key] || domain.fault(value) !== undefined) continue;
      holder[key] = value;
      return;
    }
  });
}

export function hintLength({ holder, name, min, max }: Axis, hints: readonly Hint[], { rng, maxSize }: Draw): void {
  const lengths = hints
    .map(Number)
    .filter((hint) => Number.isInteger(hint) && hint >= min && hint <= Math.min(max, maxSize));
  if (lengths.length > 0) (holder as Fields)[name] = rng.pick(lengths) + offset(rng);
}

function asValue(hint: Hint, old: unknown, domain: Domain, rng: Rng): unknown {
  if (typeof old === 'string') return asText(hint, old, domain, rng);
  const number = typeof hint === 'string' && /^-?\d+$/.test(hint) ? BigInt(hint) : hint;
  if (typeof old === 'number') return Number(number) + offset(rng);
  return typeof number === 'bigint' || Number.isInteger(number) ? BigInt(number) + BigInt(offset(rng)) : undefined;
}

/** A program sees a letter as its code, so a number may stand for one. */
function asText(hint: Hint, old: string, domain: Domain, rng: Rng): string {
  const isCode = typeof hint !== 'string' && hint >= 32 && hint < 127;
  const text = isCode && rng.chance(0.8) ? String.fromCharCode(Number(hint)) : String(hint);
  if (domain.lengths === undefined || rng.chance(0.15)) return text;
  const at = rng.int(0, old.length);
  const grows = old.length + text.length <= domain.lengths.max && rng.chance(0.5);
  return old.slice(0, at) + text + old.slice(grows ? at : at + text.length);
}

/** Mostly the value itself, but a `<` is passed only beside it. */
function offset(rng: Rng): number {
  return rng.pick([0, 0, 0, 0, -1, 1]);
}
