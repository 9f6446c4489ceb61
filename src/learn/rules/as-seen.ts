import { type Column, isElement, isGrid, isSize, measure } from '../columns.ts';
import type { Model } from '../model.ts';
import type { Token } from '../shape/read.ts';
import { constant } from '../shape/terms.ts';
import { runsOf } from './holds.ts';
import { areRivals, type Comparison, gapOf, isLower, isUpper, type Rule } from './rule.ts';

/** With no validator to ask: the candidates that the examples speak for, and that say something new. */
export function rulesAsSeen(model: Model): Rule[] {
  const chosen: Rule[] = [];
  for (const rule of model.candidates)
    if (!chosen.some((other) => areRivals(rule, other) || covers(other, rule)) && isEvident(rule, model))
      chosen.push(rule);
  return [...chosen, ...model.columns.flatMap((column) => sumAsSeen(column, model))];
}

/** Lengths may fall to 1. So may a number of vertices, though no list has that length. */
export function lowerLengths(model: Model): void {
  for (const column of model.columns) {
    const countsVertices = model.rules.some((rule) => rule.kind === 'graph' && rule.vertices === column);
    if ((isSize(column) && !isFixed(column, model)) || countsVertices) column.min = Math.min(1, Number(column.min));
  }
}

/** A word that has one length again and again, like a date, is no list. */
function isFixed(column: Column, model: Model): boolean {
  return column.type === 'word' && column.min === column.max && model.tokensOf(column).length >= 4;
}

function isEvident(rule: Rule, model: Model): boolean {
  const { column } = rule;
  const tokens = model.tokensOf(column);
  const kinds = new Set(tokens.map((token) => measure(column, token))).size;
  const longestRun = runsOf(tokens).reduce((most, run) => Math.max(most, run.length), 0);
  switch (rule.kind) {
    case 'comparison':
      return isTelling(rule, model, tokens);
    case 'parity':
      return kinds >= 5;
    case 'property':
      if (rule.property === 'balanced') return true;
      if (rule.property === 'distinct-rows' && model.candidates.some((other) => isDistinct(other, column)))
        return false;
      return longestRun >= 2 && (kinds > 1 || column.type === 'word');
    case 'pairs':
      return longestRun >= 2 && !model.candidates.some((other) => isDistinct(other, rule.other));
    case 'graph': {
      const areRanges = model.candidates.some((other) => isLower(other) && other.term.field === column.field);
      const isNear = model.tokensOf(rule.other).some((end) => 3 * Number(end.number) >= rule.vertices.min);
      const isCounted = column.lists.at(-1)?.count.field !== rule.vertices.field;
      const isPlain = rule.traits.join() !== 'acyclic' && !(areRanges && rule.vertices.isCount);
      return longestRun >= 1 && (rule.traits.includes('tree') || (isNear && isCounted && isPlain));
    }
    case 'sum':
      return (
        longestRun >= 2 &&
        (rule.relation === '=' || (runsOf(tokens).length >= 10 && !isImplied(rule.term.field, column, model)))
      );
    case 'words':
      return tokens.length >= 2 * rule.words.length && !model.candidates.some((other) => isDistinct(other, column));
    case 'initial':
      return true;
    case 'occurrences': {
      const groups = column.type === 'word' && !isGrid(column) ? tokens.length : runsOf(tokens).length;
      return rule.relation === '=' ? (isGrid(column) && rule.times === 1) || groups >= 3 : false;
    }
    case 'together':
      return false;
  }
}

/** Whether an earlier number is so large that no sum of this column could reach it. */
function isImplied(field: Column['field'] | undefined, column: Column, model: Model): boolean {
  return field !== undefined && model.columnOf(field).min > 100 * Number(column.max);
}

function isTelling(rule: Comparison, model: Model, tokens: readonly Token[]): boolean {
  const { column, relation, term } = rule;
  const reached = tokens.filter((token) => {
    const distance = Math.abs(Number(measure(column, token)) - Number(term.value(token.before, token.place)));
    return distance === (relation === '!=' ? 1 : gapOf(rule));
  }).length;
  if (!term.field) return reached >= (term.pattern === 'i' && relation !== '!=' ? 2 : 4) && tokens.length >= 4;
  const other = model.columnOf(term.field);
  const areNeighbours = other.line === column.line && column.earlier.at(-1) === other;
  if (relation === '!=') return areNeighbours && reached > 0 && !other.isCount && !column.isCount;
  const lowest = (each: Column): Column['min'] => (isSize(each) ? Math.min(1, Number(each.min)) : each.min);
  if (isUpper(rule) ? column.max < lowest(other) : lowest(column) > other.max) return false;
  if (other.isCount && isUpper(rule)) return column.type !== 'word' || reached >= 3;
  if (column.isCount && !other.isCount && isLower(rule)) return true;
  if (column.type === 'word' || other.type === 'word')
    return isUpper(rule) ? !isElement(other) || tokens.length >= 10 : reached >= 3;
  if (other.isCount) return column.isCount && tokens.length >= 10;
  return areNeighbours || tokens.length >= 10 || (isUpper(rule) && !isElement(other));
}

function isDistinct(rule: Rule, column: Column): boolean {
  return rule.column === column && rule.kind === 'property' && rule.property === 'distinct';
}

/** Whether `rule` adds nothing to `chosen`. */
function covers(chosen: Rule, rule: Rule): boolean {
  if (chosen.kind === 'graph') return rule.column === chosen.column || (rule.column === chosen.other && !isLower(rule));
  if (chosen.column !== rule.column) return false;
  if (chosen.kind === 'words' || (chosen.kind === 'property' && chosen.property === 'parents')) return true;
  if (rule.kind === 'pairs')
    return chosen.kind === 'property' && !['sorted', 'nonincreasing'].includes(chosen.property);
  return isUpper(chosen) && isUpper(rule) && !rule.term.field;
}

/** Many tests and large tests may both have been seen, but never together. */
function sumAsSeen(column: Column, model: Model): Rule[] {
  const count = column.lists.at(-1)?.count.field;
  if (!count || !isSize(column) || !column.line) return [];
  const sums = runsOf(model.tokensOf(column)).map((run) =>
    run.reduce((sum, token) => sum + Number(measure(column, token)), 0),
  );
  const most = sums.reduce((one, other) => Math.max(one, other), 0);
  const isTelling = most >= 1000 && 2 * most < Number(column.max) * Number(model.columnOf(count).max);
  return isTelling ? [{ kind: 'sum', column, relation: '<=', term: constant(most) }] : [];
}
