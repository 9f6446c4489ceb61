import { type Column, isElement, isGrid, isSize } from '../columns.ts';
import type { Pins } from '../plain/needs.ts';
import { MOST_PROBE_WEIGHT, plainInput } from '../plain/plain.ts';
import { holds } from '../rules/holds.ts';
import type { Rule } from '../rules/rule.ts';
import type { List } from '../shape/shape.ts';
import { constant, type Exact, exact } from '../shape/terms.ts';
import { isRound } from './bounds.ts';
import { between, farthest, type Test } from './farthest.ts';
import { type Prober, pinned } from './prober.ts';

type Pin = readonly [Column, Exact];

/** A cap on a sum over tests shows by this many values, or hardly matters. */
const SUM_PROBE_WEIGHT = MOST_PROBE_WEIGHT / 1.8;
const VALUES_TO_SUM = 2000;

/** Finds what caps sizes together, `n*m <= 1e6` or `sum(n) <= 2e5`, and on the way keeps the largest valid inputs. */
export async function findCaps(prober: Prober): Promise<void> {
  const { model } = prober;
  const sizes = model.columns.filter(
    (column) => isSize(column) && prober.top(column) > 1 && !model.rulesOf(column).some(({ kind }) => kind === 'words'),
  );
  const countOf = (list: List | undefined): Column | undefined => list?.count.field && model.columnOf(list.count.field);
  const isOuter = (column: Column): boolean =>
    sizes.some(({ lists }) => lists.some((list) => countOf(list) === column));
  const together = await capTogether(
    prober,
    sizes.filter((column) => !isOuter(column)),
  );
  const lists = [...new Set(model.columns.flatMap((column) => column.lists.slice(-1)))].reverse();
  for (const list of lists) {
    const count = countOf(list);
    const inner = sizes.filter((column) => column.lists.at(-1) === list && column.line);
    if (!count) continue;
    if (inner.length > 0)
      await capSums(
        prober,
        count,
        inner.map((column) => [column, together.get(column) ?? prober.top(column)]),
      );
    else if (isOuter(count)) await prober.keeps(pinned([count, prober.top(count)]));
  }
  for (const column of model.columns) {
    const count = countOf(column.lists.at(-1));
    if (
      count &&
      !isSize(column) &&
      !isGrid(column) &&
      column.type === 'integer' &&
      column.min >= 0 &&
      !model.isBoundedByRule(column) &&
      model.rulesOf(column).length === 0 &&
      (isElement(column) || !column.line?.word)
    )
      await capSum(prober, count, [[column, column.max]], VALUES_TO_SUM);
  }
}

/** Returns sizes that can all be had at once. */
async function capTogether(prober: Prober, sizes: readonly Column[]): Promise<Pins> {
  const all = pinned(...sizes.map((column): Pin => [column, prober.top(column)]));
  if (await prober.keeps(all)) return all;
  const pins = new Map<Column, Exact>();
  for (const column of sizes) {
    const top = Number(prober.top(column));
    const others = [...pins];
    const answer = await prober.accepts(pinned(...others, [column, top]));
    if (answer) {
      pins.set(column, top);
      continue;
    }
    const reach = async (fixed: Pin[]): Promise<number | undefined> => {
      const test: Test = async (value) => value <= top && prober.accepts(pinned(...fixed, [column, exact(value)]));
      const least = BigInt(Math.max(Number(column.min), 1));
      const found = (await test(least)) ? await farthest(least, test, 'climb') : undefined;
      return found?.isLimit ? Number(found.value) : undefined;
    };
    const alone = others.length > 0 ? await prober.accepts(pinned([column, top])) : answer;
    if (alone === false) {
      const most = await reach([]);
      const isOwn = most !== undefined && most >= 10 && (isRound(BigInt(most)) || top - most <= 2);
      if (isOwn && prober.model.tokensOf(column).every(({ number }) => !(number > most)))
        Object.assign(column, { max: most, isCapped: true });
      if (most !== undefined && others.length === 0) pins.set(column, most);
      continue;
    }
    const other = others.findLast(([each]) => column.earlier.includes(each));
    const most = other && (await reach(others));
    if (!other || !most) continue;
    pins.set(column, most);
    const isProduct = areNested(prober, other[0], column);
    const cap = isProduct ? await productCap(prober, other, [column, most]) : Number(other[1]) + most;
    if (most < top && (isProduct || isRound(BigInt(cap))))
      state(prober, { kind: 'together', column, other: other[0], operator: isProduct ? '*' : '+', most: cap });
  }
  await prober.keeps(pins);
  return pins;
}

/** With n at 300,000 and m at 3, the cap may well be a million. */
async function productCap(prober: Prober, [rows, most]: Pin, [columns, width]: Pin): Promise<number> {
  const product = Number(most) * Number(width);
  const round = 10 ** String(product).length;
  const wider = Number(width) + 1;
  if (round >= Number(most) * wider) return product;
  return (await prober.accepts(pinned([rows, Math.floor(round / wider)], [columns, wider]))) ? round : product;
}

function areNested({ model }: Prober, one: Column, other: Column): boolean {
  return model.columns.some(({ lists, field }) => {
    const uses = [...lists.flatMap(({ count }) => count.uses), ...(field.length?.uses ?? [])];
    return uses.includes(one.field) && uses.includes(other.field);
  });
}

async function capSums(prober: Prober, count: Column, inner: readonly Pin[]): Promise<void> {
  const [first, second] = inner;
  if (first && second) {
    const most = await mostEntries(prober, count, inner, SUM_PROBE_WEIGHT);
    if (most !== undefined) {
      let isExplained = false;
      for (const pin of inner) if ((await capSum(prober, count, [pin], SUM_PROBE_WEIGHT)) === most) isExplained = true;
      if (!isExplained && areNested(prober, first[0], second[0]))
        state(prober, {
          kind: 'sum',
          column: second[0],
          other: first[0],
          relation: '<=',
          term: constant(most * Number(first[1]) * Number(second[1])),
        });
    }
  } else await capSum(prober, count, inner, SUM_PROBE_WEIGHT);
  if (count.lists.length === 0 && prober.largest.length === 0) await prober.keeps(pinned([count, prober.top(count)]));
}

/** States a cap on one column's sum, if there is one, and returns how many entries of that size it allows. */
async function capSum(
  prober: Prober,
  count: Column,
  pins: readonly Pin[],
  weight: number,
): Promise<number | undefined> {
  const [column, size] = pins[0] as Pin;
  const most = await mostEntries(prober, count, pins, weight);
  if (most === undefined) return undefined;
  const cap = BigInt(most) * BigInt(size);
  // With 200,000 in each test, a cap of 500,000 lets two pass, and five of half that size.
  const half = BigInt(size) / 2n;
  const hasHalfMore =
    half > 0n &&
    isRound(cap + half) &&
    2 * most < prober.top(count) &&
    (await prober.accepts(pinned([column, exact(half)], [count, 2 * most + 1])));
  state(prober, { kind: 'sum', column, relation: '<=', term: constant(exact(hasHalfMore ? cap + half : cap)) });
  return most;
}

/** How many entries of these sizes the validator takes. Undefined if it takes as many as could be tried. */
async function mostEntries(
  prober: Prober,
  count: Column,
  pins: readonly Pin[],
  weight: number,
): Promise<number | undefined> {
  const test: Test = (entries) => prober.accepts(pinned(...pins, [count, exact(entries)]));
  const least = BigInt(Math.max(Number(count.min), 1));
  const one = plainInput(prober.model, pinned(...pins, [count, exact(least)]), { style: prober.style });
  if (!one) return undefined;
  const affordable = Math.max(Number(least) + 1, Math.ceil((weight * Number(least)) / one.weight));
  const most = BigInt(Math.min(Number(prober.top(count)), affordable));
  if (most <= least) return undefined;
  const few = await test(least + 1n);
  if (few === undefined || (few && (await test(most)) !== false)) return undefined;
  if (!few) return (await test(least)) ? Number(least) : undefined;
  const reach = await between(least + 1n, most, test);
  return reach.isLimit ? Number(reach.value) : undefined;
}

function state({ model }: Prober, rule: Rule): void {
  if (model.examples.every((reading) => holds(rule, reading))) model.rules.push(rule);
}
