import { Series } from '../anatomy.ts';
import type { Fields } from '../bound.ts';
import type { Field } from '../declared.ts';
import type { Part } from '../parts/part.ts';
import { Rule } from '../parts/rule.ts';
import { separate } from '../values/order.ts';
import { relates } from './arithmetic.ts';
import { evaluator } from './evaluate.ts';
import type { Comparison } from './isolate.ts';
import { drawWith, recount, setOne, spread, valuesOf } from './repair-totals.ts';
import { showTerm } from './term.ts';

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
