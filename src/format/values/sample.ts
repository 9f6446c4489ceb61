import { type Draw, sequence } from '../refit.ts';
import type { Domain } from './item.ts';

/** A length that favours both ends of what the size cap leaves. */
export function drawLength(min: number, max: number, { rng, maxSize, lengths, slack = 0 }: Draw): number {
  const top = Math.max(min, Math.min(max, maxSize));
  if (lengths !== undefined) return lengths === 'min' ? Math.min(top, min + slack) : top;
  const roll = rng.int(0, 9);
  return roll === 0 ? min : roll <= 3 ? top : rng.int(min, top);
}

/** The draw for one column, which a shape may pin to an end of its range. */
export function pinned(draw: Draw, label: string): Draw {
  const [atEnd, cap] = [toEnd(draw, label), draw.shape?.caps?.[label]];
  return cap === undefined || cap >= atEnd.maxSize ? atEnd : { ...atEnd, maxSize: cap };
}

function toEnd(draw: Draw, label: string): Draw {
  const end = draw.shape?.ends?.[label];
  if (end === undefined) return draw;
  if (end === 'half') return { ...draw, maxSize: Math.ceil(draw.maxSize / 2) };
  // A complete graph on this many vertices has `maxSize` edges.
  if (end === 'root') return { ...draw, maxSize: Math.min(draw.maxSize, Math.ceil(Math.sqrt(2 * draw.maxSize)) + 1) };
  return { ...draw, lengths: end, values: end, shape: {}, feed: undefined };
}

/** One value that favours the bounds, and small values: in a wide range, uniform draws would never meet. */
export function drawValue<V>(domain: Domain<V>, draw: Draw): V {
  if (draw.values !== undefined) return domain.extreme(draw.values, draw);
  const roll = draw.rng.int(0, 9);
  if (domain.lengths !== undefined) return roll === 0 ? domain.extreme('min', draw) : domain.uniform(draw);
  if (roll <= 1) return domain.extreme(roll === 0 ? 'min' : 'max', draw);
  if (roll <= 4) return domain.near(domain.simplest, smallSpread(draw), draw);
  return roll === 5 ? domain.near(domain.extreme('max', draw), 2, draw) : domain.uniform(draw);
}

/** A source of many values that share a character: uniform, small, few distinct, extreme, or mostly one. */
export function valueSource<V>(domain: Domain<V>, draw: Draw): () => V {
  const { rng } = draw;
  if (draw.values !== undefined || domain.lengths !== undefined) return () => drawValue(domain, draw);
  if (domain.count === 2) {
    const [low, high] = [domain.extreme('min', draw), domain.extreme('max', draw)];
    const density = rng.pick([0, 0.1, 0.2, 0.3, 0.3, 0.4, 0.4, 0.5, 0.5, 0.6, 0.8, 1]);
    return () => (rng.chance(density) ? high : low);
  }
  // Inputs pinned to the largest size are there to cost time, which repeated values tend to save.
  const style = draw.lengths === 'max' ? 0 : rng.int(0, 7);
  if (style <= 1) return () => domain.uniform(draw);
  if (style <= 3) {
    const spread = rng.int(1, smallSpread(draw));
    return () => domain.near(domain.simplest, spread, draw);
  }
  if (style === 4) return () => drawValue(domain, draw);
  if (style === 5) return () => domain.extreme(rng.chance(0.5) ? 'min' : 'max', draw);
  const few = sequence(rng.int(1, 3), () => drawValue(domain, draw));
  return style === 6 ? () => rng.pick(few) : () => (rng.chance(0.8) ? (few[0] as V) : domain.uniform(draw));
}

function smallSpread({ maxSize }: Draw): number {
  return Math.max(3, Math.min(maxSize, 1_000_000));
}
