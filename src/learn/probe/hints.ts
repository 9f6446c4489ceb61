import { type Column, include } from '../columns.ts';
import type { Model } from '../model.ts';
import { gapOf, isLower, isUpper, type Rule } from '../rules/rule.ts';
import { type Exact, plus } from '../shape/terms.ts';
import { edited, type Spot, someOf, spotsOf } from './edits.ts';
import { hintIn, marksIn, wordsIn } from './messages.ts';
import type { Oracle } from './oracle.ts';

/** Out of nearly every range, and yet an `int`. Being negative, it makes no validator allocate. */
export const FAR_BELOW = '-2147483647';
const FAR_BELOW_LONG = '-9223372036854775807';
const ALPHABETS = ['abcdefghijklmnopqrstuvwxyz', 'ABCDEFGHIJKLMNOPQRSTUVWXYZ', '0123456789'];

/** The range that the validator named at one spot. */
export interface Stated extends Spot {
  readonly range: readonly [Exact, Exact];
}

/** Learns each column's name, type and alphabet, and returns the ranges that the validator's messages name. */
export async function askForHints(model: Model, oracle: Oracle): Promise<Map<Column, Stated[]>> {
  const ranges = new Map<Column, Stated[]>();
  for (const column of model.columns) {
    const spots = spotsOf(model, column);
    const [first] = spots;
    if (!first) continue;
    const ask = async (some: Spot[], text: string): Promise<ReturnType<typeof hintIn>[]> =>
      (await oracle.ask(some.map(({ reading, token }) => edited(reading, [token, text])))).map(hintIn);
    let far = column.type === 'word' ? '~\u007f' : column.type === 'decimal' ? withDigits(FAR_BELOW, first) : FAR_BELOW;
    let [hint = {}] = await ask([first], far);
    if (column.type === 'integer' && !hint.range && !hint.pattern) {
      far = FAR_BELOW_LONG;
      [hint = {}] = await ask([first], far);
    }
    column.label = hint.name;
    if (hint.range) {
      const some = someOf(spots, 6);
      const hints = await ask(some, far);
      ranges.set(
        column,
        some.flatMap((spot, at) => (hints[at]?.range ? [{ ...spot, range: hints[at].range }] : [])),
      );
    }
    if (
      column.type === 'integer' &&
      !column.isCount &&
      column.min >= 0 &&
      /^(\[[\d-]+\](\{[\d,]+\}|[+*])?)+$/.test(hint.pattern ?? '')
    )
      becomeWord(column, model);
    if (column.type === 'word') await widenAlphabet(model, oracle, column, spots, hint.pattern ?? '');
  }
  return ranges;
}

function withDigits(number: string, { token }: Spot): string {
  return number + (/\.\d+/.exec(token.text)?.[0] ?? '');
}

function becomeWord(column: Column, model: Model): void {
  Object.assign(column, { type: 'word', min: Number.POSITIVE_INFINITY, max: 0 });
  for (const token of model.tokensOf(column)) include(column, token);
}

/** Tries the letters akin to those seen, and those that the pattern names. */
async function widenAlphabet(
  model: Model,
  oracle: Oracle,
  column: Column,
  spots: Spot[],
  pattern: string,
): Promise<void> {
  const accepted = async (
    words: string[],
    some: Spot[],
    change: (old: string, word: string) => string,
  ): Promise<string[]> => {
    const found = new Set<string>();
    for (const { reading, token } of some) {
      const untried = words.filter((word) => !found.has(word));
      const texts = untried.map((word) => edited(reading, [token, change(token.text, word)]));
      for (const [at, answer] of (await oracle.ask(texts)).entries()) {
        const valid = answer === undefined ? model.read(texts[at] as string) : undefined;
        if (!valid) continue;
        found.add(untried[at] as string);
        if (some.length === 1) model.examples.push(valid);
        model.admit(valid);
      }
    }
    return [...found];
  };
  await accepted(wordsIn(pattern), spots.slice(0, 1), (_, word) => word);
  const filled = someOf(
    spots.filter(({ token }) => token.text !== ''),
    2,
  );
  const letters = (some: string[]): Promise<string[]> =>
    accepted(
      some.filter((letter) => !column.letters.has(letter) && letter !== ' '),
      filled,
      (old, letter) => old.slice(0, -1) + letter,
    );
  // A validator that takes any letter has left the alphabet unchecked.
  const [stray] = filled.map(({ reading, token }) => edited(reading, [token, `${token.text.slice(0, -1)}\u0001`]));
  if (stray === undefined || (await oracle.accepts(stray))) return;
  await letters(marksIn(pattern));
  for (const alphabet of ALPHABETS) {
    const unseen = [...alphabet].filter((letter) => !column.letters.has(letter));
    const ends = await letters([...new Set([...unseen.slice(0, 1), ...unseen.slice(-1)])]);
    if (ends.length === 2 && unseen.length > 2 && (await letters([unseen[unseen.length >> 1] as string])).length > 0)
      for (const letter of unseen) column.letters.add(letter);
    else if (ends.length > 0) await letters(unseen);
  }
}

/** The comparisons that give exactly the ends that the validator named. */
export function rulesBehind(model: Model, column: Column, stated: readonly Stated[]): Rule[] {
  const explains = (rule: Rule, end: 0 | 1): boolean => {
    if (rule.column !== column || !(end ? isUpper(rule) : isLower(rule)) || rule.kind !== 'comparison') return false;
    const ends = stated.map(({ token }) =>
      plus(rule.term.value(token.before, token.place), end ? -gapOf(rule) : gapOf(rule)),
    );
    // A constant may cap the term as well.
    const rest = new Set(stated.filter(({ range }, at) => range[end] !== ends[at]).map(({ range }) => range[end]));
    const matches = new Set(ends.filter((each, at) => each === stated[at]?.range[end]));
    const isWithin = stated.every(({ range }, at) =>
      end ? range[1] <= (ends[at] as Exact) : range[0] >= (ends[at] as Exact),
    );
    const isSteady = new Set(stated.map(({ range }) => range[end])).size === 1;
    return (
      isWithin &&
      (rest.size === 0
        ? !isSteady || (end === 1 && rule.term.field !== undefined)
        : rest.size === 1 && matches.size > 1)
    );
  };
  return ([0, 1] as const).flatMap((end) => model.candidates.find((rule) => explains(rule, end)) ?? []);
}
