import { type Column, isSize } from '../columns.ts';
import { plainInput } from '../plain/plain.ts';
import { decimalText } from '../plain/tokens.ts';
import { isUpper } from '../rules/rule.ts';
import { type Exact, exact, most } from '../shape/terms.ts';
import { edited, spotsOf } from './edits.ts';
import { between, farthest, type Reach, type Test } from './farthest.ts';
import { FAR_BELOW, type Stated } from './hints.ts';
import { hintIn } from './messages.ts';
import { type Prober, pinned } from './prober.ts';

type Side = 'min' | 'max';

/** A validator that takes a list this long does not check its length. */
const UNCHECKED_LENGTH = 1_000_000;

/** Moves each column's own limits out to the validator's. Values come first, since long lists may need them. */
export async function widenBounds(prober: Prober, ranges: ReadonlyMap<Column, Stated[]>): Promise<void> {
  const { model } = prober;
  const isFree = (column: Column): boolean =>
    !column.field.length &&
    !model.rules.some(
      (rule) =>
        (rule.kind === 'graph' && rule.other === column) ||
        (rule.column === column && ['words', 'graph'].includes(rule.kind)),
    );
  const columns = model.columns.filter(isFree);
  for (const column of columns) await widen(prober, column, 'min', ranges.get(column));
  for (const column of [...columns.filter((each) => !isSize(each)), ...columns.filter(isSize)]) {
    if (!model.isBoundedByRule(column)) await widen(prober, column, 'max', ranges.get(column));
    else column.isMaxKnown = true;
  }
  for (const column of columns) if (model.isBoundedByRule(column)) await findCap(prober, column, ranges.has(column));
}

async function widen(prober: Prober, column: Column, side: Side, stated: readonly Stated[] = []): Promise<void> {
  const scale = new Scale(column, side);
  const ends = stated.map(({ range }) => scale.out(range[side === 'min' ? 0 : 1]));
  const named = ends.length > 0 ? ends.reduce(most) : undefined;
  const isLength = isSize(column) && side === 'max';
  if (side === 'max' && named !== undefined) column.isMaxKnown = true;
  if (named !== undefined && isLength) {
    column.max = scale.back(named);
    return;
  }
  const tests = await testsOf(prober, column, scale);
  const seen = scale.out(column[side]);
  let reach: Reach = { value: seen, isLimit: false };
  for (const test of tests) {
    if (named === undefined) reach = await farthest(reach.value, test, isLength ? 'climb' : 'halve');
    else if (reach.value < named)
      reach = (await test(named))
        ? { value: named, isLimit: true }
        : await between(reach.value, named, test, [named - 1n]);
    if (isLength) break;
  }
  // An end that is not round was set by the other values of the probe, and not by this column's own limit.
  if (named !== undefined)
    column[side] = scale.back(
      (named - reach.value <= 2n && reach.value >= seen) || (reach.value > seen && isRound(reach.value))
        ? reach.value
        : named,
    );
  else if (reach.isLimit || (isLength && reach.value < UNCHECKED_LENGTH)) column[side] = scale.back(reach.value);
  if (side === 'max' && reach.isLimit) column.isMaxKnown = true;
}

/** The ways to try a value that work at the column's present limit: in a plain input, and by an edit. */
async function testsOf(prober: Prober, column: Column, scale: Scale): Promise<Test[]> {
  const { model, oracle } = prober;
  const parity = model.rulesOf(column).find((rule) => rule.kind === 'parity');
  const isSkipped = (value: bigint): boolean =>
    (parity !== undefined && Number((value < 0n ? -value : value) % 2n) !== parity.remainder) ||
    (value === 0n && model.rulesOf(column).some((rule) => rule.kind === 'comparison' && rule.term.uses.length === 0));
  const valueAt = (value: bigint): Exact => scale.back(isSkipped(value) ? value + 1n : value);
  const plain: Test = async (value) =>
    isSize(column) && valueAt(value) < (column.line && !column.field.spaces && column.type === 'word' ? 1 : 0)
      ? false
      : prober.accepts(pinned([column, valueAt(value)]));
  const tests = (await plain(scale.out(column[scale.side]))) ? [plain] : [];
  const [spot] = spotsOf(model, column).sort((one, other) =>
    Number(scale.out(other.token.number) - scale.out(one.token.number)),
  );
  if (spot && !isSize(column))
    tests.push((value) => oracle.accepts(edited(spot.reading, [spot.token, decimalText(valueAt(value), column)])));
  return tests;
}

/** `k <= n` may hide a limit of its own, such as `k <= 100`, which shows only where n is large. */
async function findCap(prober: Prober, column: Column, namesRanges: boolean): Promise<void> {
  const { model, oracle, style } = prober;
  const top = prober.top(column);
  if (!(top > column.max) || model.rulesOf(column).some((rule) => isUpper(rule) && rule.term.byPlace)) return;
  const cap = (max: Exact): void => {
    if (max < top && max >= column.max) Object.assign(column, { max, isCapped: true });
  };
  if (namesRanges) {
    const probe = plainInput(model, pinned([column, top]), { style, stopAt: [column, FAR_BELOW] });
    const { range } = hintIn(probe && (await oracle.ask([probe.text]))[0]);
    if (range) cap(range[1]);
    return;
  }
  const isPosition =
    column.lists.length > 0 &&
    !isSize(column) &&
    model.columns.some((other) => other.lists.at(-1) === column.lists.at(-1) && other !== column);
  if (isPosition || column.type === 'decimal' || (await prober.accepts(pinned([column, top])))) return;
  const test: Test = async (value) => value < BigInt(top) && prober.accepts(pinned([column, exact(value)]));
  const reach = await farthest(BigInt(column.max), test, 'climb');
  if (isRound(reach.value)) cap(exact(reach.value));
  else column.isMaxKnown = reach.isLimit && BigInt(top) - reach.value < 2n;
}

export function isRound(value: bigint): boolean {
  const size = value < 0n ? -value : value;
  return /^\d{1,2}0*$/.test(String(size)) || /^(10*|1+)$/.test(size.toString(2)) || /^9+$/.test(String(size));
}

/** Turns either end of any column into the upper end of a whole number. */
class Scale {
  readonly side: Side;
  readonly #sign: bigint;
  readonly #unit: number;

  constructor({ type, digits }: Column, side: Side) {
    this.side = side;
    this.#sign = side === 'max' ? 1n : -1n;
    this.#unit = type === 'decimal' ? 10 ** digits : 1;
  }

  out(value: Exact): bigint {
    if (typeof value === 'bigint') return this.#sign * value * BigInt(this.#unit);
    return this.#sign * BigInt(Math.round(value * this.#unit) || 0);
  }

  back(value: bigint): Exact {
    return this.#unit === 1 ? exact(this.#sign * value) : Number(this.#sign * value) / this.#unit;
  }
}
