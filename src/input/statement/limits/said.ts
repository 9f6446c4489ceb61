import type { Kind } from '../layout/blocks.ts';
import type { Phrases } from '../phrases/index.ts';
import { blanked, type Match, matchRows, TAKEN } from '../phrases/pattern.ts';
import { formulasIn, type Sentence } from '../sentence/sentence.ts';
import { EXISTS } from './logic.ts';
import { needsSubject, optionsFor, suitedTo } from './promises.ts';
import { kindsNamedIn, scopeOf, stateLimits } from './queries.ts';
import { Subjects } from './subjects.ts';
import type { Values } from './values.ts';

/** All that is known when the limits are read. */
export interface Setting {
  readonly sentences: readonly Sentence[];
  readonly values: Values;
  readonly kinds: readonly Kind[];
  readonly phrases: Phrases;
}

/** A phrase of the table, in one sentence. */
interface Said {
  readonly meaning: string;
  /** Undefined if it is not clear what it is said of, or the notation cannot say it of that. */
  readonly options: string[] | undefined;
  readonly isNamed: boolean;
}

/** `rest` is what the phrases leave of the outline, and `strangeWords` is that less the words which stand for values. */
export function phrasesIn(
  sentence: Sentence,
  outline: string,
  setting: Setting,
): { said: Said[]; rest: string; strangeWords: string } {
  const { sentences, values, phrases, kinds } = setting;
  const earlier = sentences.slice(0, sentences.indexOf(sentence) + 1);
  const applies = ({ meaning }: Match<string>): boolean => kinds.length > 1 || !meaning.startsWith('state');
  const promises = matchRows(
    phrases.promises,
    outline.replace(EXISTS, (part) => TAKEN.repeat(part.length)),
    applies,
  );
  const hasBounds = promises.matches.some(({ meaning }) => meaning.includes('{size}'));
  const { matches: measures, rest } = matchRows(hasBounds ? phrases.measures : [], promises.rest);
  const subjects = new Subjects(earlier, rest, values, phrases);
  const said = promises.matches
    .filter(({ meaning }) => meaning !== '')
    .map((match): Said => {
      const { meaning } = match;
      if (!needsSubject(match)) return { meaning, options: optionsOfWhole(match, earlier, setting), isNamed: false };
      const subject = subjects.of(match, (each) => suitedTo(match, each));
      // "The sum of" comes before its bound, and "by absolute value" after it. Neither bears on "positive".
      const near = measures.findLast(
        ({ start, meaning }) => start < match.start || (meaning.startsWith('|') && start <= match.end + 1),
      );
      const measure = /\} >= [01]$/.test(meaning) ? undefined : near?.meaning;
      return {
        meaning,
        options: subject && optionsFor({ match, sentence, measure, subject, values, phrases }),
        isNamed: subject?.how === 'name',
      };
    });
  const known = subjects.mentions.filter(({ how, terms }) => how !== 'name' || terms);
  const strangeWords = known.reduce((text, { start, end }) => blanked(text, start, end), rest).replaceAll(TAKEN, ' ');
  return { said, rest, strangeWords };
}

/** For a phrase about the graph or the queries. */
function optionsOfWhole(
  { meaning, start, end, groups }: Match<string>,
  earlier: readonly Sentence[],
  setting: Setting,
): string[] | undefined {
  const sentence = earlier.at(-1) as Sentence;
  if (meaning.startsWith('state')) {
    const [value] = formulasIn(groups.a ?? groups.b ?? '', sentence);
    const promise = meaning
      .slice('state('.length, -1)
      .replace('{a}', value?.kind === 'name' ? value.name : value?.kind === 'number' ? value.digits : '?');
    const limits = stateLimits(
      promise,
      scopeOf(earlier, setting.kinds),
      setting.kinds,
      setting.sentences,
      setting.phrases,
    );
    return limits === undefined ? undefined : [limits];
  }
  if (meaning.includes('{kind}'))
    return [meaning.replace('{kind}', kindsNamedIn(sentence.outline.slice(start, end), sentence)[0] ?? '?')];
  // A graph is simple unless the statement or a sample says otherwise.
  return /connected|acyclic/.test(meaning)
    ? [meaning, `${meaning}; graph(multi)`, `${meaning}; graph(multi, loops)`]
    : [meaning];
}
