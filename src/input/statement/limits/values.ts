import { linksOf, named, partsWithin } from '../../description/parts.ts';
import type { Expression, Part, Repeat } from '../../description/tree.ts';
import { printLetters, printNotation } from '../../notation/print.ts';
import { countNames, packedNames } from '../layout/fit.ts';
import type { FittedLayout } from '../layout/layouts.ts';
import { type Introduction, namesOf } from '../layout/nodes.ts';
import type { Phrases } from '../phrases/index.ts';
import { matchRows } from '../phrases/pattern.ts';
import { isCall } from '../sentence/formula.ts';
import type { Sentence } from '../sentence/sentence.ts';

const NUMBER = /^-?(0|[1-9]\d*)(\.\d+)?$/;

/** What is known of one name of the layout. */
export interface StatedValue {
  readonly name: string;
  /** The innermost list that it is in, unless that is a list of tests. */
  readonly list: Repeat | undefined;
  readonly isCount: boolean;
  /** It is alone on the first line, and the statement speaks of a number of tests. */
  readonly countsTests: boolean;
  /** It is a letter of a string or a grid whose length the layout gives. */
  readonly isPacked: boolean;
  /** A formula compares it with something. */
  readonly isCompared: boolean;
  readonly seen: readonly string[];
  readonly introduction: Introduction | undefined;
  isText: boolean;
}

export type Values = ReadonlyMap<string, StatedValue>;

export function valuesOf(
  { description, introductions, seen }: FittedLayout,
  sentences: readonly Sentence[],
  phrases: Phrases,
): Values {
  const links = sentences.flatMap(({ section, relations }) =>
    section === 'legend' || section === 'output' ? [] : relations.flatMap(linksOf),
  );
  const ordered = links.filter(({ relation }) => /[<>]/.test(relation));
  const [counts, packed] = [countNames(description), packedNames(description)];
  const lists = partsWithin(description).filter(
    (part): part is Repeat => part.kind === 'repeat' && !isOfTests(part, description.parts),
  );
  const hasTests =
    description.parts.length === 2 &&
    namesOf(description.parts[0] as Part).length === 1 &&
    sentences.some(({ outline }) =>
      matchRows(phrases.layout, outline).matches.some(({ meaning }) => meaning === 'testCount'),
    );
  return new Map(
    namesOf(description).map((name) => {
      const is = (term: Expression | undefined): boolean => term?.kind === 'name' && term.name === name;
      const isCompared = ordered.some(({ left, right }) => is(left) || is(right));
      const hasLength = ordered.some(
        ({ left, relation, right }) =>
          relation[0] === '<' &&
          left.kind === 'number' &&
          left.digits !== '0' &&
          isCall(right, 'abs') &&
          is(right.operands[0]),
      );
      const [words, introduction, isPacked] = [seen.get(name) ?? [], introductions.get(name), packed.includes(name)];
      const isText =
        isPacked ||
        !words.every((word) => NUMBER.test(word)) ||
        (!isCompared &&
          !counts.includes(name) &&
          !words.some((word) => word.startsWith('-')) &&
          (hasLength || Boolean(introduction?.isText)));
      const list = lists.findLast((each) => namesOf(each).includes(name));
      const isCount = counts.includes(name);
      const countsTests = isCount && hasTests && name === namesOf(description)[0];
      return [name, { name, list, isCount, countsTests, isPacked, isCompared, seen: words, introduction, isText }];
    }),
  );
}

/** All of the input but its first value, with lines or lists of its own. */
function isOfTests(list: Repeat, lines: readonly Part[]): boolean {
  const isCompound = list.body.kind === 'sequence' && list.body.parts.length > 1;
  return lines.length === 2 && lines[1] === list && namesOf(lines[0] as Part).length === 1 && isCompound;
}

/** A value, or the length of a string. */
export function sizeOf({ name, isText }: StatedValue): string {
  return isText ? `|${name}|` : name;
}

/** That it is one of the words, or made of them if they are letters. */
export function amongLimit(
  { name, isText, isPacked, seen }: StatedValue,
  words: readonly string[],
  areLetters: boolean,
): string {
  const isString = isText && (areLetters || isPacked || seen.some(({ length }) => length > 1));
  if (isString && words.every(({ length }) => length === 1)) return `${name} in ${printLetters(words.join(''))}`;
  return printNotation({ kind: 'among', names: [named(name)], words });
}
