import { namesIn } from '../../description/parts.ts';
import type { Expression } from '../../description/tree.ts';
import type { Introduction } from '../layout/nodes.ts';
import type { Phrases } from '../phrases/index.ts';
import { type Match, matchRows, TAKEN } from '../phrases/pattern.ts';
import { isCall } from '../sentence/formula.ts';
import { formulasIn, type Sentence } from '../sentence/sentence.ts';
import { membersOf, resolve } from './relations.ts';
import type { StatedValue, Values } from './values.ts';

/** What a phrase is said of. */
export interface Subject {
  readonly values: readonly StatedValue[];
  /** They go together, as the two coordinates of a point do. */
  readonly isJoint?: boolean;
  /** As written, where they are more than names: `n*m`, `S[1]`. */
  readonly terms?: readonly Expression[];
  /** It is each string of a list, as in `s_i` or "every row", and not all of them together. */
  readonly isEach?: boolean;
  readonly how: 'name' | 'gloss' | 'noun' | 'nothing';
}

export interface Mention extends Subject {
  readonly start: number;
  readonly end: number;
}

const NAMES = /⟨[VLTN]\d+⟩(?:(?:,? ?(?:and|와|과|と|및) ?|, ?)⟨[VLTN]\d+⟩)*/g;
/** A name before these counts something, or numbers it. */
const COUNTED =
  /^(?: ?[-']?th\b| ?[개번個番]| (?!(?:is|are|has|have|does|and|of|in|for|over|to|as|across|always)\b)(?:[a-z-]+ )?[a-z]{3,}s\b(?<!contains|consists|equals|satisfies|occurs|appears|forms|lies|does|denotes))/;
/** After these, a mention is what its clause is about. */
const TOPIC = /^(?:[은는]| (?:is|are|does|do|has|have|consists?|contains?)\b(?! guaranteed| known))/;
const WORDS = /[a-z]{4,}|[가-힣]{2,}/g;

/** Finds what the phrases of one sentence are said of. */
export class Subjects {
  readonly mentions: readonly Mention[];
  readonly #outline: string;
  readonly #rest: string;
  readonly #phrases: Phrases;
  readonly #all: readonly StatedValue[];
  /** The values that were the last to be introduced. */
  readonly #recent: readonly StatedValue[];

  /** `rest` is the outline, less its phrases. `earlier` are the sentences up to this one. */
  constructor(earlier: readonly Sentence[], rest: string, values: Values, phrases: Phrases) {
    const sentence = earlier.at(-1) as Sentence;
    [this.#outline, this.#rest, this.#phrases, this.#all] = [sentence.outline, rest, phrases, [...values.values()]];
    const introducedBy = (each: Sentence | undefined): StatedValue[] =>
      this.#all.filter(({ introduction }) => each && introduction?.sentence === each);
    const latest = introducedBy(
      sentence.section === 'input' ? earlier.findLast((each) => introducedBy(each).length > 0) : undefined,
    );
    this.#recent = latest.length > 0 ? latest : this.#all;
    const slots = introducedBy(sentence).map(({ introduction }, _, all): Mention => {
      const { start, end } = introduction as Introduction;
      return { start, end, how: 'name', values: all.filter((other) => other.introduction?.start === start) };
    });
    this.mentions = [...slots, ...namedIn(sentence, rest, values), ...this.#nouns(sentence)].sort(
      (one, other) => one.start - other.start,
    );
  }

  of({ start, end, subject }: Match<unknown>, suits: (subject: Subject) => Subject | undefined): Subject | undefined {
    const suited = (mentions: readonly Subject[]): Subject | undefined => mentions.map(suits).find(Boolean);
    const by = (how: Subject['how'], mentions: readonly Mention[]): Mention[] =>
      mentions.filter((each) => each.how === how);
    const inner = subject && this.mentions.filter((each) => each.start >= subject[0] && each.end <= subject[1]);
    if (inner) return suited([...by('name', inner), ...inner]);
    const around = this.mentions.filter((each) => each.start <= start && each.end >= end);
    const before = this.mentions.filter((each) => each.start < start).reverse();
    const after = this.mentions.filter((each) => each.start >= start);
    const isNext = ({ start: next }: Mention): boolean =>
      /^(?:[ ░]|, ░)*$/.test(this.#rest.slice(end, next).replace(this.#phrases.types, ''));
    // As an adjective: "distinct integers a_i".
    const described = after.filter(isNext);
    return suited([
      ...by('name', described),
      ...around,
      ...before.filter((each) => each.how === 'name' || TOPIC.test(this.#outline.slice(each.end))),
      ...by('gloss', before),
      ...described,
      ...by('noun', before),
      ...after,
      { values: this.#recent, how: 'nothing' },
    ]);
  }

  #nouns({ outline }: Sentence): Mention[] {
    const { matches, rest } = matchRows(this.#phrases.nouns, this.#rest);
    const general = matches.map(({ meaning, start, end }): Mention => {
      const isOfAll =
        /(?:all|both|each|every|모든|입력)[^.,]*$/.test(outline.slice(0, start)) || outline[end - 1] === 's';
      const texts = (some: readonly StatedValue[]): StatedValue[] => some.filter(({ isText }) => isText);
      if (meaning === 'text')
        return {
          start,
          end,
          how: 'noun',
          isEach: /(?:each|every|각) ?$/.test(outline.slice(0, start)),
          values: isOfAll || texts(this.#recent).length === 0 ? texts(this.#all) : texts(this.#recent),
        };
      const isOfInput = /(?:all|모든)[^.,]*input|input[^.,]*$|입력|모든/.test(outline.slice(0, end + 16));
      if (meaning === 'any') return { start, end, how: 'noun', values: isOfInput ? this.#all : this.#recent };
      const inRecords = (some: readonly StatedValue[]): StatedValue[] =>
        some.filter(({ list }) => list && this.#all.filter((other) => other.list === list).length > 1);
      const records = inRecords(this.#recent).length > 0 ? inRecords(this.#recent) : inRecords(this.#all);
      return {
        start,
        end,
        how: 'noun',
        isJoint: records.length > 0,
        values: records.length > 0 ? records.filter(({ list }) => list === records[0]?.list) : this.#recent,
      };
    });
    const glossed = [
      ...rest.replace(this.#phrases.filler, (word) => TAKEN.repeat(word.length)).matchAll(WORDS),
    ].flatMap(({ index: start, 0: word }): Mention[] => {
      const isCounted =
        /number of (?:[a-z]+ )?$/.test(outline.slice(0, start)) ||
        /^ ?(?:의 )?(?:개수|수)[는가의]/.test(outline.slice(start + word.length));
      const values = this.#all.filter(
        (value) => glossOf(value, this.#all).includes(stemOf(word)) && value.isCount === isCounted,
      );
      return values.length > 0
        ? [{ start, end: start + word.replace(/[은는]$/, '').length, how: 'gloss', values }]
        : [];
    });
    return [...general, ...glossed];
  }
}

function namedIn(sentence: Sentence, rest: string, values: Values): Mention[] {
  return [...rest.matchAll(NAMES)].flatMap(({ index: start, 0: marks }): Mention[] => {
    const formulas = formulasIn(marks, sentence) as Expression[];
    if (COUNTED.test(sentence.outline.slice(start + marks.length))) formulas.pop();
    const tuple = formulas
      .map((each) => (isCall(each, 'run') ? each.operands[0] : each))
      .find((each) => isCall(each, 'tuple'));
    const terms = (isCall(tuple, 'tuple') ? tuple.operands : formulas).flatMap((each) => membersOf(each, values));
    const resolved = terms.flatMap(
      (each) =>
        resolve(
          tuple && each.kind === 'name' && values.has(each.name) ? { ...each, indices: undefined } : each,
          values,
        ) ?? [],
    );
    const named = resolved.flatMap((each) => {
      const inner = isCall(each, 'abs') ? each.operands[0] : each;
      return inner?.kind === 'name' ? (values.get(inner.name) ?? []) : [];
    });
    const place = { start, end: start + marks.length, how: 'name' as const };
    const isTerm = (each: Expression): boolean =>
      each.kind === 'name' ? Boolean(each.indices) : resolved.length === 1 && namesIn(each).length > 0;
    if (resolved.length > 0 && resolved.every(isTerm)) return [{ ...place, values: named, terms: resolved }];
    const isEach = terms.every((each) => each.kind === 'name' && each.indices?.length === 1);
    return named.length > 0 ? [{ ...place, values: [...new Set(named)], isJoint: tuple !== undefined, isEach }] : [];
  });
}

/** The words of a value's introduction, from the value before it on. */
function glossOf({ introduction }: StatedValue, all: readonly StatedValue[]): string[] {
  if (!introduction) return [];
  const { sentence, start, end } = introduction;
  const fellows = all.flatMap((other) => (other.introduction?.sentence === sentence ? other.introduction : []));
  const from = Math.max(0, ...fellows.map((other) => (other.start < start ? other.end : 0)));
  const to = fellows.some((other) => other.start > start) ? end : undefined;
  const text = `${sentence.outline.slice(from, to)} ${sentence.outline.split('—')[1] ?? ''}`;
  return (text.match(WORDS) ?? []).map(stemOf);
}

function stemOf(word: string): string {
  return word.replace(/(?:e?s|e|들?[은는이가을를의와과]|들)$/, '');
}
