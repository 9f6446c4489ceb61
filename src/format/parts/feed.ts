import { type Fields, PLACE } from '../bound.ts';
import type { Draw } from '../refit.ts';
import { readsAny } from '../values/item.ts';
import { drawList } from '../values/order.ts';
import type { Block } from './block.ts';
import { Line, type NamedColumn } from './line.ts';
import { Operation } from './operation.ts';
import { SharedLine } from './shared-line.ts';
import type { Across } from './tally.ts';

type Source = (fields: Fields) => unknown;

/** Settles the columns of `count` records together: those that a shape covers, and those that must be distinct. */
export function feedRecords(body: Block, count: number, { distinct }: Across, draw: Draw): Draw['feed'] {
  const { shape, rng } = draw;
  const unique = distinct.flatMap((names) => (names.length === 1 ? names : []));
  if (shape === undefined && unique.length === 0) return undefined;
  const sources = new Map<string, Source>();
  const [first] = body.parts;
  const kinds = first instanceof Operation ? first.words : [''];
  const { operations, tree } = shape ?? {};
  if (first instanceof Operation && operations !== undefined) {
    sources.set(first.word.label, (fields) => operations(kinds, (fields[PLACE] as number) - 1, count, rng));
  }
  for (const line of linesIn(body)) {
    feedPairs(line, count, draw, sources);
    // With the same values at both ends, every range would be one place long.
    const paired = pairsIn(line).flat();
    for (const column of line.columns) {
      const { label, name, item } = column;
      if (item.isParent && tree !== undefined) {
        sources.set(label, (fields) => {
          const { min = 1, max = 1 } = item.domain(fields).ints ?? {};
          return min - 1 + tree.parent(max - min + 2, count + 1, rng);
        });
      } else if (unique.includes(name) && !readsAny(item, [...body.names, PLACE])) {
        sources.set(label, listSource(column, count, true, draw));
      } else if (shape?.values !== undefined && !paired.includes(column) && !item.isParent) {
        sources.set(label, listSource(column, Math.ceil(count / kinds.length), false, draw));
      }
    }
  }
  return (label, fields) => sources.get(label)?.(fields);
}

/** Settles the single values of a whole input or of a test. */
export function feedSingles(body: Block, draw: Draw): Draw['feed'] {
  const singles = draw.shape?.singles;
  if (draw.shape === undefined) return undefined;
  const sources = new Map<string, Source>();
  for (const line of linesIn(body)) {
    for (const { label, item } of singles === undefined ? [] : line.columns) {
      sources.set(label, (fields) => singles?.(item.domain(fields), draw));
    }
    feedPairs(line, 1, draw, sources);
  }
  return (label, fields) => sources.get(label)?.(fields);
}

/** The columns that are two ends of something: `l <= r`, or two places along one axis. */
export function pairsIn({ columns }: Line): [NamedColumn, NamedColumn][] {
  const free = new Set(columns.filter(({ isLength }) => !isLength));
  const pairs: [NamedColumn, NamedColumn][] = [];
  const match = (belong: (low: NamedColumn, high: NamedColumn) => boolean): void => {
    for (const high of free) {
      const low = columns.slice(0, columns.indexOf(high)).find((each) => free.has(each) && belong(each, high));
      if (low !== undefined && free.delete(low) && free.delete(high)) pairs.push([low, high]);
    }
  };
  match((low, high) => high.item.from === low.name);
  match((low, high) => high.item.axis !== undefined && high.item.axis === low.item.axis);
  return pairs;
}

/** Its own lines of single values, without those of the lists inside it. */
export function linesIn(block: Block): Line[] {
  return block.parts.flatMap((part) => {
    if (part instanceof Operation) return part.lines.flatMap(linesIn);
    return part instanceof Line ? [part] : part instanceof SharedLine ? linesIn(part) : [];
  });
}

function feedPairs(line: Line, count: number, { shape, rng }: Draw, sources: Map<string, Source>): void {
  const pairs = shape?.pairs;
  if (pairs === undefined) return;
  for (const [low, high] of pairsIn(line)) {
    let ends: readonly number[] | undefined;
    sources.set(low.label, (fields) => {
      const { ints } = low.item.domain(fields);
      const index = count === 1 ? 0 : (fields[PLACE] as number) - 1;
      // Under `l < r`, the second end reaches further than the first.
      if (ints === undefined) return undefined;
      fields[low.name] = ints.min;
      ends = pairs(index, count, ints.min, Math.max(ints.max, high.item.domain(fields).ints?.max ?? ints.max), rng);
      return ends[0];
    });
    sources.set(high.label, (fields) => (high.item.domain(fields).ints ? ends?.[1] : undefined));
  }
}

/** Draws the list when its first value is wanted, since the domain is not known before. */
function listSource({ item }: NamedColumn, count: number, distinct: boolean, draw: Draw): Source {
  let values: unknown[] | undefined;
  let next = 0;
  return (fields) => {
    const domain = item.domain(fields);
    if (domain.lengths !== undefined && !distinct) return undefined;
    values ??= drawList(count, domain, { distinct }, draw);
    return values[next++ % count];
  };
}
