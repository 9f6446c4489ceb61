import type { Field, Limits } from '../declared.ts';
import { narrowItem } from './narrow-item.ts';
import type { ScopedLimit } from './resolve.ts';
import { solve } from './solve.ts';
import { Stated } from './stated.ts';

/** Works out what some limits mean for each of the fields that a layout has. Throws `NotationError`. */
export function limitsOn(fields: readonly Field[], limits: readonly ScopedLimit[]): Limits {
  const stated = new Stated(fields, limits);
  const solutions = solve(stated);
  const byLabel = new Map(fields.map((field) => [field.column.label, field]));
  return {
    item: (label, item) => {
      const field = byLabel.get(label);
      const solution = field && solutions.get(field);
      if (field === undefined || solution === undefined) return item;
      return narrowItem(field, item, { ...solution, laws: stated.laws.get(field), words: stated.words.get(field) });
    },
    order: (label) => stated.orders.get(label) ?? {},
    across: (scope) => stated.across(scope),
    rules: (label, part) => stated.rules.filter(({ after }) => after === label).map(({ make }) => make(part)),
  };
}
