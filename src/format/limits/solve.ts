import type { Field } from '../declared.ts';
import type { Length } from '../refit.ts';
import type { Side } from '../types.ts';
import { type Comparison, type Inequality, inequalitiesOf, isolate } from './isolate.ts';
import { ANY, declaredRange, overlap, type Range, type Ranges, rangeOf } from './ranges.ts';
import { apply, constant, fieldsIn, latestOf, leavesOf, showTerm, substitute, type Term, termOf } from './term.ts';

/** All that the limits say of one field, in terms of the fields before it. */
export interface Solution extends Record<Side, Term[]> {
  /** Whatever is no bound. */
  readonly conditions: Comparison[];
  range: Range;
}

interface Known {
  readonly inequality: Inequality;
  /** The limit that it comes from, unless it only follows from others. */
  readonly stated?: Comparison;
  /** It follows only if some list has an entry, so it is used only where there is no other bound. */
  readonly weak?: boolean;
}

export interface Problem {
  readonly fields: readonly Field[];
  readonly comparisons: readonly Comparison[];
  /** True things that help to draw an input, and need no check. */
  implied(ranges: Ranges): Inequality[];
  /** The fields whose values all differ. */
  readonly distinct: readonly Field[];
}

/** More bounds than this on one side add nothing but time. */
const MOST_BOUNDS = 6;

/**
 * Gives each limit to its last field, as a bound if it can. From the last field back, each pair of a lower and an
 * upper bound is a limit on earlier fields: `l <= r <= n` tells that `l <= n`. Values drawn in order then never get stuck.
 */
export function solve(problem: Problem): Map<Field, Solution> {
  const { fields, comparisons, distinct } = problem;
  const solutions = new Map(
    fields.map((field): [Field, Solution] => [field, { min: [], max: [], conditions: [], range: ANY }]),
  );
  const known: Known[] = [];
  for (const stated of comparisons) {
    const inequalities = inequalitiesOf(stated);
    // A part with no field in it, as in `max(x, 5) <= 4`, would belong to none.
    if (inequalities?.every((inequality) => subjectOf(inequality) !== undefined || isTrue(inequality)))
      known.push(...inequalities.map((inequality) => ({ inequality, stated })));
    else solutions.get(subjectOf([stated.left, stated.right]) as Field)?.conditions.push(stated);
  }
  const ranges = roughRanges(fields, known);
  // Solving takes these ranges for granted, so they must be checked before anything that was solved.
  known.unshift(...fields.flatMap((field) => boundsOf(field, ranges)).map((inequality) => ({ inequality })));
  known.push(...problem.implied(ranges).map((inequality) => ({ inequality })));

  for (const field of fields.toReversed()) {
    const solution = solutions.get(field) as Solution;
    const found = known
      .filter(({ inequality }) => subjectOf(inequality) === field)
      .flatMap((each) => {
        const isolated = isolate(each.inequality, field, ranges);
        const condition = isolated ? undefined : conditionOf(each, field);
        if (condition && !solution.conditions.includes(condition)) solution.conditions.push(condition);
        return isolated ? [{ ...each, ...isolated }] : [];
      });
    const [lower, upper] = (['min', 'max'] as const).map((side) => {
      const all = found.filter((each) => each.side === side);
      const isOpen = !Number.isFinite(declaredRange(field)[side]) && all.every(({ weak }) => weak);
      const kept = all.filter(({ weak, stated }, index) => stated || ((isOpen || !weak) && index < MOST_BOUNDS));
      solution[side] = kept.map(({ bound }) => bound);
      return kept;
    }) as [typeof found, typeof found];
    const counter = distinct.includes(field) ? counterOf(field, fields) : undefined;
    for (const low of lower) {
      for (const high of upper) {
        const inequality = high.inequality.map((term) => substitute(term, field, low.bound)) as [Term, Term];
        const subject = subjectOf(inequality);
        if (subject === undefined || leavesOf(...inequality).some(({ kind }) => kind === 'place')) continue;
        known.push({ inequality, weak: low.weak || high.weak || mayBeAbsent(field, subject, fields, ranges) });
      }
      if (counter === undefined || field.column.item.noun !== 'an integer') continue;
      for (const high of upper) {
        const choices = apply('+', apply('-', high.bound, low.bound), constant(1));
        const isOuter = fieldsIn(choices).every(({ lists }) => lists.length <= counter.lists.length);
        if (isOuter && !leavesOf(choices).some(({ kind }) => kind === 'place'))
          known.push({ inequality: [termOf(counter), choices] });
      }
    }
  }
  tighten(solutions);
  return solutions;
}

function isTrue([low, high]: Inequality): boolean {
  return low.kind === 'constant' && high.kind === 'constant' && low.value <= high.value;
}

function boundsOf(field: Field, ranges: Ranges): Inequality[] {
  const [{ min, max }, declared, term] = [ranges.get(field) ?? ANY, declaredRange(field), termOf(field)];
  const isNews = (bound: number, old: number): boolean => bound !== old && Number.isSafeInteger(bound);
  return [
    ...(isNews(min, declared.min) ? [[constant(min), term] as const] : []),
    ...(isNews(max, declared.max) ? [[term, constant(max)] as const] : []),
  ];
}

/** The limit as it was stated, unless a later field has a part in the rest of it. */
function conditionOf({ inequality: [left, right], stated }: Known, field: Field): Comparison | undefined {
  if (stated === undefined) return undefined;
  const hasTotal = leavesOf(stated.left, stated.right).some(({ kind }) => kind === 'total');
  return !hasTotal && subjectOf([stated.left, stated.right]) === field ? stated : { left, relation: '<=', right };
}

/** The field whose value settles whether the terms relate. */
export function subjectOf(terms: readonly Term[]): Field | undefined {
  return latestOf(fieldsIn(...terms));
}

/** The field that says how many values this one has, if one does. */
export function counterOf(field: Field, fields: readonly Field[]): Field | undefined {
  const list = field.lists.at(-1);
  if (field.dimensions.length > 1 || (field.dimensions.length === 0 && list?.scope !== field.scope)) return undefined;
  return fieldNamed((field.dimensions[0] ?? list?.length)?.field, field, fields);
}

function fieldNamed(name: string | undefined, from: Field, fields: readonly Field[]): Field | undefined {
  return fields.findLast((each) => each.name === name && each.order < from.order && from.scope.startsWith(each.scope));
}

/** Whether an input may have a value for `subject` and none for `field`. */
function mayBeAbsent(field: Field, subject: Field, fields: readonly Field[], ranges: Ranges): boolean {
  const lengthsOf = ({ lists, dimensions }: Field): (Length | undefined)[] => [
    ...lists.map(({ length }) => length),
    ...dimensions,
  ];
  const shared = lengthsOf(subject).map((length) => length?.label);
  const isOperand = field.scope !== subject.scope && field.scope !== (field.lists.at(-1)?.scope ?? '');
  const mayBeZero = (length: Length | undefined): boolean => {
    if (length === undefined || length.constant) return !length?.of({});
    const counter = fieldNamed(length.field, field, fields);
    return !shared.includes(length.label) && !(counter && (ranges.get(counter) ?? ANY).min > 0);
  };
  return isOperand || lengthsOf(field).some(mayBeZero);
}

/** From the limits that have a field alone on one side, which is enough to tell what is positive. */
function roughRanges(fields: readonly Field[], known: readonly Known[]): Ranges {
  const ranges = new Map(fields.map((field) => [field, declaredRange(field)]));
  for (let round = 0; round < 3; round++) {
    for (const { inequality } of known) {
      for (const field of fieldsIn(...inequality)) {
        // What the values of a list imply of an earlier field is not sure: the list may be empty.
        const subject = subjectOf(inequality) as Field;
        const isSure = subject === field || (subject.scope === field.scope && subject.dimensions.length === 0);
        const { side, bound } = (isSure && isolate(inequality, field, ranges)) || {};
        if (side && bound)
          ranges.set(field, overlap(ranges.get(field) ?? ANY, { ...ANY, [side]: rangeOf(bound, ranges)[side] }));
      }
    }
  }
  return ranges;
}

/** Works out each field's range, and drops the bounds that others imply. */
function tighten(solutions: ReadonlyMap<Field, Solution>): void {
  const ranges = new Map<Field, Range>();
  for (const [field, solution] of solutions) {
    solution.range = declaredRange(field);
    for (const side of ['min', 'max'] as const) {
      const sign = side === 'min' ? -1 : 1;
      const otherSide = side === 'min' ? 'max' : 'min';
      const implies = (one: Term, other: Term): boolean => {
        if (one.kind === 'constant' && other.kind === 'constant')
          return side === 'min' ? one.value >= other.value : one.value <= other.value;
        if (showTerm(one) === showTerm(other)) return true;
        const [loosest, tightest] = [rangeOf(one, ranges)[side], rangeOf(other, ranges)[otherSide]];
        const overList = fieldsIn(one).some(({ dimensions }) => dimensions.length > 0);
        return !overList && Number.isSafeInteger(Math.round(loosest)) && sign * loosest <= sign * tightest;
      };
      let kept: Term[] = [];
      for (const bound of solution[side]) {
        solution.range = overlap(solution.range, { ...ANY, [side]: rangeOf(bound, ranges)[side] });
        if (!kept.some((each) => implies(each, bound))) kept = [...kept.filter((each) => !implies(bound, each)), bound];
      }
      solution[side] = kept;
    }
    ranges.set(field, solution.range);
  }
}
