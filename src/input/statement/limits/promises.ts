import type { Expression } from '../../description/tree.ts';
import { printExpression } from '../../notation/print.ts';
import { lettersBetween } from '../../values/types.ts';
import type { Phrases } from '../phrases/index.ts';
import { type Match, matchRows } from '../phrases/pattern.ts';
import { type Formula, isCall } from '../sentence/formula.ts';
import { formulasIn, type Sentence } from '../sentence/sentence.ts';
import { resolve } from './relations.ts';
import type { Subject } from './subjects.ts';
import { amongLimit, type StatedValue, sizeOf, type Values } from './values.ts';

const OF_TEXT = /\{length\}|\{letters\}|in \[|^(balanced|count|alike)/;
const OF_LISTS = /^(distinct|sorted|(non)?(in|de)creasing|permutation|convex|noncollinear)/;
const RANGE = /(⟨[QNV]\d+⟩) ?(?:-|~|to|through|부터|,? ?…,?(?: or| and)?) ?(⟨[QNV]\d+⟩)/g;

/** A phrase of the table, and what one sentence says it of. */
interface Promised {
  readonly match: Match<string>;
  readonly sentence: Sentence;
  /** What `{size}` has become, by words such as "the sum of". */
  readonly measure: string | undefined;
  readonly subject: Subject;
  readonly values: Values;
  readonly phrases: Phrases;
}

export function needsSubject({ meaning }: Match<string>): boolean {
  return /\{(x|each|size|length|names|points)\}/.test(meaning);
}

/** The part of a subject that the phrase can be said of. */
export function suitedTo({ meaning }: Match<string>, subject: Subject): Subject | undefined {
  const { values, how, terms, isJoint } = subject;
  const only = (keeps: (value: StatedValue) => unknown): Subject | undefined =>
    values.some(keeps) ? { ...subject, values: values.filter(keeps) } : undefined;
  if (OF_TEXT.test(meaning))
    return only(
      ({ isText, isCount, isCompared, list }) => isText || (how === 'name' && !isCount && (!isCompared || list)),
    );
  if (OF_LISTS.test(meaning)) {
    if (isJoint || (how === 'name' && values.length > 1)) return subject;
    const lists = only(({ list, isText, isCount }) => (list || isText) && !isCount);
    if (lists) return lists.values.length === 1 ? lists : undefined;
    return meaning.startsWith('distinct') && values.length > 1 && how !== 'nothing' ? subject : undefined;
  }
  if (how === 'name') return terms || values.length > 0 ? subject : undefined;
  if (how === 'nothing' && values.some(({ introduction }) => !introduction)) return undefined;
  return only(({ isCompared, isText }) => !isCompared && !isText) ?? only(() => true);
}

/** Limits in the notation, of which the first that fits the samples is meant. Undefined if it cannot be said. */
export function optionsFor(promised: Promised): string[] | undefined {
  const [{ meaning }, { subject }] = [promised.match, promised];
  const names = subject.values.map(({ name }) => name);
  const [first, ...others] = names;
  if (meaning.startsWith('alike'))
    return others.length > 0 ? [others.map((name) => `|${name}| = |${first}|`).join('; ')] : undefined;
  if (meaning.startsWith('distinct') && others.length > 0) {
    // "The points are distinct" speaks of the first two values of a record, or else of all.
    const groups = subject.how === 'name' ? [names] : [names.slice(0, 2), names];
    if (subject.isJoint) return groups.map((group) => `distinct(${group.join(', ')})`);
    const pairs = names.flatMap((one, at) => names.slice(at + 1).map((other) => `${one} != ${other}`));
    if (subject.values.every(({ list }) => list?.body.kind !== 'value')) return [pairs.join('; ')];
  }
  const options = meaning.split(' or ').map((template) => {
    const limits =
      subject.terms?.map((term) => filled(template, term, promised)) ??
      subject.values.map((value) => filled(template, value, promised));
    return limits.includes(undefined) ? undefined : [...new Set(limits)].filter(Boolean).join('; ');
  });
  return options.includes(undefined) ? undefined : (options as string[]);
}

function filled(template: string, of: StatedValue | Expression, promised: Promised): string | undefined {
  const { match, sentence, subject, values, phrases } = promised;
  const [term, value] = 'kind' in of ? [of, subject.values[0]] : [undefined, of];
  // "The total length, ∑ k_i," says it twice.
  const measure = (!isCall(term, 'sum') && promised.measure) || '{size}';
  const formulas = (group: string): Formula[] => formulasIn(match.groups[group] ?? '', sentence);
  const [interval] = formulas('list');
  const [a, b] = (isCall(interval, 'interval') ? interval.operands : [...formulas('a'), ...formulas('b')]).map((term) =>
    resolve(term as Expression, values),
  );
  const words = wordsIn(formulas('words'), values);
  if (value && !term) {
    if (template.startsWith('noLeadingZero')) return value.isText ? `${value.name} in [1-9][0-9]` : '';
    // A number that is limited by its length is drawn as a string of digits.
    if (template.replace('{size}', measure).startsWith('{length} <=') && !value.isText && !value.isCompared && a)
      return `${value.name} in [1-9][0-9]; 1 <= |${value.name}| <= ${printExpression(a)}`;
    if (template.includes('{length}') && (value.isPacked || !value.isText)) return '';
    if (template === '{length} = {a}' && a && printExpression(a) === sizeOf(value)) return '';
    const isOfLetters = template.includes('{letters}');
    const choices = isOfLetters ? lettersIn(match.groups.letters ?? '', sentence, values, phrases) : words;
    if (isOfLetters || template.includes('{words}'))
      return choices?.length ? amongLimit(value, choices, isOfLetters) : undefined;
    if (template.includes('{word}'))
      return words?.map((word) => filled(template.replace('{word}', `"${word}"`), value, promised)).join('; ');
  }
  const names = subject.values.map(({ name }) => name);
  const x = term ? printExpression(term) : value?.name;
  const parts: Record<string, string | undefined> = {
    x,
    each: subject.isEach && value?.list && !term ? `${x}[i]` : x,
    size: term || !value ? x : sizeOf(value),
    count: value?.list && !value.isText ? printExpression(value.list.count) : value && sizeOf(value),
    length: term ? x : `|${x}|`,
    a: a && printExpression(a),
    b: b && printExpression(b),
    names: names.join(', '),
    points: names.length > 1 ? names.slice(0, 2).join(', ') : undefined,
    product: names.length > 1 ? names.join('*') : undefined,
  };
  const limits = template
    .replace('{size}', measure)
    .split('; ')
    .map((limit) => limit.replace(/\{([a-z]+)\}/g, (_, part) => parts[part] ?? '?'));
  return limits.some((limit) => limit.includes('?') && !limit.includes('"?"')) ? undefined : limits.join('; ');
}

/** Letters in a formula are themselves, unless they name a value. */
function wordsIn(formulas: readonly Formula[], values: Values): string[] | undefined {
  const words = formulas.flatMap((formula): (string | undefined)[] => {
    if (isCall(formula, 'set')) return wordsIn(formula.operands, values) ?? [undefined];
    if (formula.kind === 'name')
      return [values.has(formula.name) && formulas.length < 2 ? undefined : formula.indices ? undefined : formula.name];
    return [formula.kind === 'text' ? formula.text : formula.kind === 'number' ? formula.digits : undefined];
  });
  return words.includes(undefined) ? undefined : [...new Set(words as string[])];
}

/** From words such as "lowercase English letters and `?`", or "digits from 1 to 9". */
function lettersIn(part: string, sentence: Sentence, values: Values, phrases: Phrases): string[] | undefined {
  const spelt = (ranges: string): string => ranges.replace(/(.)-(.)/g, (_, first, last) => lettersBetween(first, last));
  const ranges = [...part.matchAll(RANGE)].map(([marks]) => wordsIn(formulasIn(marks, sentence), values) ?? []);
  if (ranges.some((ends) => ends.length !== 2 || ends.join('').length !== 2)) return undefined;
  const ranged = ranges.map((ends) => spelt(ends.join('-'))).join('');
  const single = wordsIn(formulasIn(part.replace(RANGE, ''), sentence), values);
  const classes = matchRows(phrases.alphabets, part).matches.map(({ meaning }) => spelt(meaning));
  const isListed = (letters: string): boolean =>
    [...ranged, ...(/^[^,]*(?:digits|숫자)[ (]*⟨/.test(part) ? (single ?? []) : [])].some((letter) =>
      letters.includes(letter),
    );
  // "Letters", with nothing more, are of both cases.
  const isBare = classes.includes('') && !/[a-z]/i.test(classes.join('') + ranged + single?.join(''));
  const letters = classes.filter((each) => !isListed(each)).join('') + (isBare ? spelt('a-zA-Z') : '') + ranged;
  const all = single && [...new Set(letters + single.join(''))];
  return all?.every((letter) => /\d/.test(letter)) ? all.sort() : all;
}
