import { type Fields, PLACE } from '../bound.ts';
import type { Field } from '../declared.ts';
import { ArrayPart } from '../parts/array.ts';
import type { Block } from '../parts/block.ts';
import { linesIn, pairsIn } from '../parts/feed.ts';
import { Graph } from '../parts/graph.ts';
import { Operation } from '../parts/operation.ts';
import { type Column, standIn } from '../parts/part.ts';
import { Repeat } from '../parts/repeat.ts';
import { type Domain, readsAny } from '../values/item.ts';
import type { Order } from '../values/order.ts';

/** A field, with the widest domain that it can have. */
export interface Slot extends Field {
  readonly domain: Domain;
}

/** The fields of a format, by what can be done with them. */
export interface Slots {
  /** Arrays, columns of records and weights of edges. */
  readonly lists: readonly (Slot & { readonly kept: Order })[];
  readonly grids: readonly Slot[];
  readonly strings: readonly Slot[];
  readonly singles: readonly Slot[];
  /** Fields that are lengths, and strings whose length is free; without `tests`. */
  readonly lengths: readonly Slot[];
  readonly tests: readonly Column[];
  readonly graphs: readonly Graph[];
  readonly hasTree: boolean;
  readonly hasPairs: boolean;
  readonly operations: number;
}

export function slotsOf(block: Block, fields: readonly Field[]): Slots {
  const parts = block.everyPart;
  const repeats = parts.filter((part) => part instanceof Repeat).map(({ spec }) => spec);
  const graphs = parts.filter((part) => part instanceof Graph);
  const operations = parts.filter((part) => part instanceof Operation);
  const recordLists = repeats.filter(({ body }) => !body.hasLengths || body.parts[0] instanceof Operation);
  const records = recordLists.flatMap(({ body }) => linesIn(body));
  const paired = records.flatMap(pairsIn).flat();
  const tests = testCounters(block, fields);
  const taken = new Set<Column>([
    ...graphs.flatMap(({ columns }) => columns.slice(0, 2)),
    ...operations.map(({ word }) => word),
    ...paired,
  ]);
  const slots = withDomains(fields).filter(({ column }) => !taken.has(column) && !column.item.isParent);
  const values = slots.filter(
    ({ column, domain }) => !column.isLength && domain.lengths === undefined && domain.count > 1,
  );
  const inRecords = new Set<Column>([...records, ...graphs].flatMap(({ columns }) => columns));
  const orderOf = ({ name, column }: Field): Order => {
    const array = parts.find((part) => part instanceof ArrayPart && part.columns[0].label === column.label);
    const across = repeats.find(({ body }) =>
      linesIn(body).some(({ columns }) => columns.some((each) => each === column)),
    )?.across;
    if (array instanceof ArrayPart) return array.options;
    return {
      sorted: across?.sorted?.field === name,
      distinct: across?.distinct.some((names) => names.join() === name),
    };
  };
  const isListed = (slot: Slot): boolean => slot.dimensions.length === 1 || inRecords.has(slot.column);
  const strings = slots.filter(({ domain }) => domain.lengths !== undefined);
  const isFree = ({ column, domain }: Slot): boolean =>
    column.isLength
      ? column.item.boundLabels.min !== column.item.boundLabels.max
      : column.item.length === undefined && domain.lengths !== undefined;
  return {
    lists: values.filter(isListed).map((slot) => ({ ...slot, kept: orderOf(slot) })),
    grids: values.filter(({ dimensions }) => dimensions.length === 2),
    strings,
    singles: values.filter((slot) => slot.dimensions.length === 0 && !isListed(slot)),
    lengths: slots.filter((slot) => isFree(slot) && !tests.includes(slot.column)),
    tests,
    graphs: graphs.filter(({ spec }) => spec.edges !== undefined),
    hasTree: graphs.some(({ spec }) => spec.edges === undefined) || fields.some(({ column }) => column.item.isParent),
    hasPairs: paired.length > 0,
    operations: Math.max(0, ...operations.map(({ words }) => words.length)),
  };
}

/** The counts of lists of tests, on which nothing else depends. */
export function testCounters(block: Block, fields: readonly Field[]): Column[] {
  return block.everyPart.flatMap((part) => {
    if (!(part instanceof Repeat)) return [];
    const { body, counter, length } = part.spec;
    const isTests = body.hasLengths && !(body.parts[0] instanceof Operation) && counter?.lists === 1;
    return isTests && !fields.some(({ column }) => readsAny(column.item, length.axes)) ? [counter] : [];
  });
}

/** A domain may widen or narrow with the fields before it, so look with the lengths, or all, at either end. */
function withDomains(fields: readonly Field[]): Slot[] {
  const widest = new Map<Field, Domain>();
  const sizeOf = ({ lengths, count }: Domain): number => lengths?.max ?? count;
  for (const [lengths, others] of [
    ['max', 'max'],
    ['max', 'min'],
    ['min', 'min'],
  ] as const) {
    const known: Fields = { [PLACE]: 1 };
    for (const field of fields) {
      try {
        const domain = field.column.item.domain(known);
        const side = field.column.isLength ? lengths : others;
        if (field.dimensions.length === 0) known[field.name] = domain.ints?.[side] ?? standIn(domain, side);
        const best = widest.get(field);
        if (best === undefined || !(sizeOf(best) >= sizeOf(domain))) widest.set(field, domain);
      } catch {
        // A bound that reads a list has no value without an input, and its field stays random.
      }
    }
  }
  return [...widest].map(([field, domain]) => ({ ...field, domain }));
}
