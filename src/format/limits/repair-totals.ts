import type { Series } from '../anatomy.ts';
import { type Draw, sequence } from '../refit.ts';
import type { Rng } from '../rng.ts';
import { isString, type Total } from './term.ts';

/** Changes a sum by moving each value the same share of the way to its bound, and then some by the remainder. */
export function spread(series: Series, change: number, rng: Rng): void {
  const roomAt = (value: unknown, ints: { min: number; max: number } | undefined): number =>
    ints === undefined ? 0 : (change < 0 ? ints.min : ints.max) - (value as number);
  let room = 0;
  series.each(0, series.length, (holder, key, { ints }) => {
    room += roomAt(holder[key], ints);
  });
  let left = change;
  const move = (from: number, to: number, step: (own: number) => number): void =>
    series.each(from, to, (holder, key, domain) => {
      const [old, own] = [holder[key] as number, roomAt(holder[key], domain.ints)];
      if (own === 0 || left * change <= 0) return;
      holder[key] = domain.clamp(old + step(own));
      left -= (holder[key] as number) - old;
    });
  move(0, series.length, (own) => Math.trunc((own * change) / room));
  const start = rng.int(0, series.length - 1);
  for (const step of [Math.sign, () => left]) {
    move(start, series.length, step);
    move(0, start, step);
  }
}

export function setOne(series: Series, value: number, rng: Rng): void {
  const { holder, key, domain } = series.at(rng.int(0, series.length - 1));
  if (domain.ints !== undefined) holder[key] = domain.clamp(value);
}

/** Adds or removes occurrences of a word, at random places, and leaves the other counted words alone. */
export function recount(
  series: Series,
  { field, word = '' }: Total,
  change: number,
  reserved: readonly string[],
  rng: Rng,
): void {
  const { domain } = series.at(0);
  const draw = drawWith(rng);
  const samples = sequence(40, (at) => (at === 0 ? domain.simplest : domain.uniform(draw)));
  const spelt = isString(field);
  const others = (spelt ? [...samples.join('')] : samples).filter((value) => String(value) !== word);
  const free = others.filter((value) => !reserved.includes(String(value)));
  const before = valuesOf(series);
  const values = spelt ? [...before.join('')] : before;
  const wanted = spelt ? word : field.column.item.parse(word, false);
  const canChange = (value: unknown): boolean => (change < 0 ? value === wanted : !reserved.includes(String(value)));
  const places = rng.shuffle(sequence(values.length, (at) => at).filter((at) => canChange(values[at])));
  const fillers = free.length > 0 ? free : others.length > 0 ? others : [wanted];
  for (const at of places.slice(0, Math.abs(change))) values[at] = change < 0 ? rng.pick(fillers) : wanted;
  let next = 0;
  series.each(0, series.length, (holder, key) => {
    const size = spelt ? (holder[key] as string).length : 1;
    holder[key] = spelt ? values.slice(next, next + size).join('') : values[next];
    next += size;
  });
}

export function valuesOf(series: Series): unknown[] {
  const values: unknown[] = [];
  series.each(0, series.length, (holder, key) => values.push(holder[key]));
  return values;
}

export function drawWith(rng: Rng): Draw {
  return { rng, maxSize: 10 };
}
