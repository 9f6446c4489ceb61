import type { Format, RandomStyle, Rng } from '../../format/index.ts';

/** A length that stays below this, or below the root of the largest size, is a constant of the problem. */
const SHORT = 30;

/** An input whose long lengths all stand at one share of their greatest, so that a cost is one power of the size. */
export function makeInStep(format: Format, rng: Rng, size: number, style: RandomStyle): unknown {
  const { maxSize, greatestLengths } = format;
  const caps = Object.entries(greatestLengths)
    .filter(([, greatest]) => greatest >= Math.max(SHORT, Math.sqrt(maxSize)))
    .map(([label, greatest]) => [label, Math.max(1, Math.round((greatest * size) / maxSize))]);
  return format.random(rng, size, { ...style, shape: { ...style.shape, caps: Object.fromEntries(caps) } });
}

/** The name of the length that can reach the largest size. */
export function longestOf({ maxSize, greatestLengths }: Format): string {
  const longest = Object.keys(greatestLengths).filter((label) => greatestLengths[label] === maxSize);
  return longest.includes('n') ? 'n' : (longest.at(-1) ?? 'n');
}
