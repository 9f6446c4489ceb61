import type { Field } from '../declared.ts';
import type { Block } from '../parts/block.ts';
import type { Shape } from '../shape.ts';
import type { HardCase, RandomStyle } from '../types.ts';
import { readsAny } from '../values/item.ts';
import { boundaryCases } from './boundaries.ts';
import { KILLERS, KINDS, type KillerName, kindOf, shapeOf } from './catalog.ts';
import { MAP_SYMBOLS } from './grids.ts';
import { besidePowers } from './lists.ts';
import { mayBeFactored } from './numbers.ts';
import { type Slot, type Slots, slotsOf } from './slots.ts';

/** The suite's cases. Each has one killer for each kind of part, chosen so that none blunts another. */
const COMBINED: readonly (readonly KillerName[])[] = [
  ['sorted', 'path', 'long-path', 'widest', 'last-differs', 'snake', 'half'],
  ['reversed', 'star', 'dense', 'narrowest', 'periodic', 'checkerboard', 'high'],
  ['few-distinct', 'caterpillar', 'lattice', 'fibonacci', 'maze', 'low'],
  ['organ-pipe', 'broom', 'spfa', 'thue-morse', 'swapped-snake', 'high'],
  ['gcc-hash', 'two-stars', 'union-chain', 'chained', 'two-runs', 'high'],
  ['python-hash', 'binary', 'hub', 'half'],
  ['middle-pivot', 'shuffled-path', 'diamonds', 'half'],
  ['median-pivot', 'half'],
  ['powers', 'beside-powers'],
];

/** Below this, no hash table or quicksort is slow. */
const LONG = 1000;
/** A matrix whose sides allow more cells than this cannot have both at their greatest. */
const MOST_CELLS = 30_000_000;

export interface Hard {
  readonly cases: readonly HardCase[];
  readonly killers: Readonly<Record<string, readonly string[]>>;
  styleOf(killers: readonly string[]): RandomStyle;
}

export function findHardCases(block: Block, fields: readonly Field[], maxSize: number): Hard {
  const slots = slotsOf(block, fields);
  const bites = (name: string): boolean => applies(name as KillerName, slots, maxSize);
  const styleOf = (names: readonly string[]): RandomStyle => ({
    lengths: 'max',
    shape: { ...shapeOf(names), ends: endsFor(names, slots) },
  });
  const combined = COMBINED.flatMap((row): HardCase[] => {
    const killers = row.filter(bites);
    const named = killers.filter((name) => kindOf(name) !== 'singles');
    return named.length === 0 ? [] : [{ name: named.join('-'), style: styleOf(killers), scales: true }];
  });
  const killers = KINDS.map((kind) => [kind, Object.keys(KILLERS[kind]).filter(bites)] as const);
  return {
    cases: [...boundaryCases(slots, styleOf), ...combined],
    killers: Object.fromEntries(killers.filter(([, names]) => names.length > 0)),
    styleOf,
  };
}

/** Whether the format has a part on which the killer would make a difference. */
function applies(name: KillerName, slots: Slots, maxSize: number): boolean {
  const { lists, grids, singles } = slots;
  const isInteger = ({ domain }: Slot): boolean => domain.ints !== undefined || typeof domain.simplest === 'bigint';
  const reaches2To31 = ({ domain }: Slot): boolean =>
    besidePowers(domain).some((value) => Math.abs(Number(value)) >= 2 ** 31 - 1);
  const [unordered, repeating] = [lists.filter(({ kept }) => !kept.sorted), lists.filter(({ kept }) => !kept.distinct)];
  const isWide = ({ domain }: Slot): boolean => maxSize >= LONG && domain.count >= LONG;
  switch (name) {
    case 'equal':
    case 'few-distinct':
      return repeating.some(({ domain }) => domain.count > 3);
    case 'zigzag':
      return repeating.some(({ kept }) => !kept.sorted);
    case 'gcc-hash':
      return lists.some((slot) => isInteger(slot) && isWide(slot) && slot.domain.count >= LONG * LONG);
    case 'python-hash':
      return repeating.some(
        (slot) => isInteger(slot) && isWide(slot) && !slot.kept.sorted && slot.domain.count >= 10 * LONG,
      );
    case 'middle-pivot':
    case 'median-pivot':
      return unordered.some((slot) => isWide(slot) && !slot.lists.at(-1)?.isGraph);
    case 'powers':
      return repeating.some(reaches2To31);
    case 'beside-powers':
      return singles.some(reaches2To31);
    case 'primes':
    case 'composites':
    case 'fibonacci-run':
      return repeating.some((slot) => mayBeFactored(slot.domain) && !slot.kept.sorted);
    case 'prime':
    case 'composite':
      return singles.some(({ domain }) => mayBeFactored(domain));
    case 'maze':
      return grids.some(({ domain }) => domain.count <= MAP_SYMBOLS);
    case 'swapped-snake':
      return grids.some(({ domain }) => domain.count <= MAP_SYMBOLS && domain.fault('.') !== undefined);
    default: {
      const strings = slots.strings.filter(({ domain }) => (domain.lengths?.max ?? 0) > 20);
      const { graphs: graph, hasTree, hasPairs } = slots;
      const counts = {
        values: unordered.length,
        graph: graph.length,
        string: strings.length,
        grid: grids.length,
        singles: singles.length,
      };
      return Boolean({ ...counts, tree: hasTree, pairs: hasPairs }[kindOf(name) ?? 'values']);
    }
  }
}

/** The lengths that must not be at their greatest, if the killers are to do their worst. */
function endsFor(names: readonly string[], { tests, graphs, grids, strings, lengths }: Slots): Shape['ends'] {
  const ends: Record<string, 'min' | 'half' | 'root'> = {};
  const lengthNamed = (name: string | undefined): Slot | undefined => lengths.find((slot) => slot.name === name);
  const pin = (slot: Slot | undefined, end: 'half' | 'root'): void => {
    if (slot !== undefined) ends[slot.column.label] = end;
  };
  for (const { label } of tests) ends[label] = 'min';
  for (const { dimensions } of grids) {
    const [rows, columns] = dimensions.map(({ field }) => lengthNamed(field));
    if (rows === undefined || columns === undefined || rows === columns) continue;
    const isCoupled =
      readsAny(columns.column.item, [rows.name]) || rows.domain.count * columns.domain.count > MOST_CELLS;
    if (isCoupled && rows.domain.count > LONG) pin(rows, 'root');
  }
  if (names.includes('dense')) for (const { spec } of graphs) pin(lengthNamed(spec.vertices), 'root');
  // A pattern as long as its text has one place to be tried at.
  const pattern = strings.length > 1 && names.includes('last-differs') ? strings.at(-1) : undefined;
  pin(lengthNamed(pattern?.column.item.length?.field ?? pattern?.name), 'half');
  return ends;
}
