import { Series } from '../anatomy.ts';
import type { Fields } from '../bound.ts';
import type { Field } from '../declared.ts';
import type { Part } from '../parts/part.ts';
import { Rule } from '../parts/rule.ts';
import { type Draw, sequence } from '../refit.ts';
import type { Rng } from '../rng.ts';
import { separate } from '../values/order.ts';
import { relates } from './arithmetic.ts';
import { evaluator } from './evaluate.ts';
import type { Comparison } from './isolate.ts';
import { isString, showTerm, type Total } from './term.ts';

/** A rule, once the part that holds its list has been built. */
export type RuleMaker = (part: Part) => Rule;

/** `sum(a) = n`, `count(g, "S") >= 1`. `reserved` are all the words that are counted in the same list. */
export function totalRule({ left, relation, right }: Comparison, reserved: readonly string[]): RuleMaker {
  const [actual, wanted] = [evaluator(left), evaluator(right)];
  const holds = (fields: Fields): boolean => relates(actual(fields), relation, wanted(fields));
  const message = `${showTerm(left)} ${relation} ${showTerm(right)} must hold`;
  if (left.kind !== 'total' || left.of.kind !== 'field' || left.field.column.isLength)
    return () => new Rule(message, holds, undefined);
  const margin = relation === '<' ? -1 : relation === '>' || relation === '!=' ? 1 : 0;
  return (part) =>
    new Rule(message, holds, (fields, rng) => {
      const [series, target] = [seriesOf(left.field, part, fields), Number(wanted(fields)) + margin];
      if (series.length === 0) return;
      if (left.how === 'count') recount(series, left, target - Number(actual(fields)), reserved, rng);
      else if (left.how === 'sum') spread(series, target - Number(actual(fields)), rng);
      else setOne(series, target, rng);
    });
}

/** For a matrix, the weights of edges, or arrays that pair up. Other lists see to it themselves. */
export function distinctRule(columns: readonly Field[]): RuleMaker {
  const last = columns.at(-1) as Field;
  return (part) => {
    const keysOf = (fields: Fields): unknown[] => {
      const lists = columns.map((field) =>
        field.dimensions.length > 0
          ? (fields[field.name] as unknown[]).flat()
          : valuesOf(seriesOf(field, part, fields)),
      );
      return (lists[0] ?? []).map((value, at) =>
        lists.length === 1 ? value : lists.map((list) => list[at]).join(' '),
      );
    };
    const holds = (fields: Fields): boolean => {
      const keys = keysOf(fields);
      return new Set(keys).size === keys.length;
    };
    return new Rule(`${columns.map(({ name }) => name).join(' ')} must be distinct`, holds, (fields, rng) => {
      const series = seriesOf(last, part, fields);
      const values = separate(valuesOf(series), series.at(0).domain, drawWith(rng));
      let next = 0;
      series.each(0, series.length, (holder, key) => {
        holder[key] = values[next++];
      });
    });
  };
}

export function symmetryRule({ name }: Field): RuleMaker {
  const rowsOf = (fields: Fields): unknown[][] => fields[name] as unknown[][];
  const holds = (fields: Fields): boolean =>
    rowsOf(fields).every((row, y, rows) => row.every((value, x) => value === rows[x]?.[y]));
  const mirror = (fields: Fields): void => {
    for (const [y, row] of rowsOf(fields).entries()) for (let x = 0; x < y; x++) row[x] = rowsOf(fields)[x]?.[y];
  };
  return () => new Rule(`${name} must be symmetric`, holds, mirror);
}

export function diagonalRule({ name, column }: Field, word: string): RuleMaker {
  const rowsOf = (fields: Fields): unknown[][] => fields[name] as unknown[][];
  return (part) => {
    const value = (part.columns[0] ?? column).item.parse(word, false);
    const holds = (fields: Fields): boolean => rowsOf(fields).every((row, at) => row[at] === value);
    return new Rule(`the diagonal of ${name} must be all ${word}`, holds, (fields) => {
      for (const [at, row] of rowsOf(fields).entries()) row[at] = value;
    });
  };
}

function seriesOf({ column: { label } }: Field, part: Part, fields: Fields): Series {
  const series = new Series();
  part.visit(fields, fields, (column, domain, holder, key) => {
    if (column.label === label) series.append(domain, holder, key);
  });
  return series;
}

function valuesOf(series: Series): unknown[] {
  const values: unknown[] = [];
  series.each(0, series.length, (holder, key) => values.push(holder[key]));
  return values;
}

function drawWith(rng: Rng): Draw {
  return { rng, maxSize: 10 };
}

/** Changes a sum by moving each value the same share of the way to its bound, and then some by the remainder. */
function spread(series: Series, change: number, rng: Rng): void {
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

function setOne(series: Series, value: number, rng: Rng): void {
  const { holder, key, domain } = series.at(rng.int(0, series.length - 1));
  if (domain.ints !== undefined) holder[key] = domain.clamp(value);
}

/** Adds or removes occurrences of a word, at random places, and leaves the other counted words alone. */
function recount(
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
