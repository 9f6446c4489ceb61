import { type Axis, cutOf, dissect, rebuild, type Series } from './anatomy.ts';
import type { Fields } from './bound.ts';
import { hintLength, hintValues } from './hints.ts';
import { dimension, scalars } from './measure.ts';
import type { Block } from './parts/block.ts';
import type { Cut, Draw } from './refit.ts';
import type { Rng } from './rng.ts';
import type { Hint } from './types.ts';
import { drawValue } from './values/sample.ts';

const ATTEMPTS = 8;

export function mutate(
  block: Block,
  value: Fields,
  rng: Rng,
  maxSize: number,
  hints: readonly Hint[] = [],
): Fields | undefined {
  const draw = { rng, maxSize };
  const before = block.write(value);
  const allowed = Math.max(maxSize, dimension(block, value));
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    const draft = rebuild(block, value, { draw });
    const { axes, series } = dissect(block, draft);
    const hinted = hints.length > 0 && rng.chance(0.5);
    const resize = axes.length > 0 && (series.length === 0 || rng.chance(hinted ? 0.15 : 0.25));
    let cuts: Cut[] = [];
    if (resize && hinted) hintLength(rng.pick(axes), hints, draw);
    else if (resize) cuts = insertOrDelete(rng.pick(axes), draw);
    else if (series.length > 0 && hinted) hintValues(pickSeries(series, rng), hints, rng);
    else if (series.length > 0) edit(pickSeries(series, rng), draw);
    const result = rebuild(block, draft, { draw, cuts, contract: rng.chance(0.5), refill: true });
    if (block.check(result) !== undefined || dimension(block, result) > allowed) continue;
    if (block.write(result) !== before) return result;
  }
  return undefined;
}

export function withScalar(block: Block, value: Fields, name: string, to: number, rng: Rng): Fields | undefined {
  const scalar = scalars(block, value).find((each) => each.name === name);
  if (scalar === undefined || !Number.isInteger(to) || to < scalar.min || to > scalar.max) return undefined;
  const draw = { rng, maxSize: dimension(block, value) };
  const result = rebuild(block, { ...value, [name]: to }, { draw, refill: true });
  return result[name] === to && block.check(result) === undefined ? result : undefined;
}

function insertOrDelete(axis: Axis, { rng, maxSize }: Draw): Cut[] {
  const counts = [...(axis.length > axis.min ? [1] : []), ...(axis.length < Math.min(axis.max, maxSize) ? [-1] : [])];
  return counts.length === 0 ? [] : [cutOf(axis, rng.int(0, axis.length - 1), rng.pick(counts))];
}

/** Half the time by field and half by value, so that neither a big grid nor six scalars crowd out the other. */
function pickSeries(series: readonly Series[], rng: Rng): Series {
  if (rng.chance(0.5)) return rng.pick(series);
  let place = rng.int(
    1,
    series.reduce((total, { length }) => total + length, 0),
  );
  return series.find(({ length }) => {
    place -= length;
    return place <= 0;
  }) as Series;
}

function edit(series: Series, draw: Draw): void {
  const { rng } = draw;
  const { holder, key, domain, value } = series.at(rng.int(0, series.length - 1));
  const other = series.at(rng.int(0, series.length - 1));
  const kind = rng.int(0, 5);
  if (domain.count === 2 && kind > 0) holder[key] = domain.alternatives(value)[0];
  else if (kind === 0 && series.length > 1) [holder[key], other.holder[other.key]] = [other.value, value];
  else if (kind === 1 && series.length > 1) holder[key] = other.value;
  else if (kind === 2) holder[key] = drawValue(domain, draw);
  else holder[key] = domain.near(value, rng.int(1, 2), draw);
}
