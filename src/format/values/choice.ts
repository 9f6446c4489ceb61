import { quote } from '../reader.ts';
import { IntDomain } from './int.ts';
import type { Item } from './item.ts';
import { numberedDomain } from './numbered.ts';

/** One of the given words or characters, the simplest first. */
export function oneOf<const Word extends string>(...words: [Word, ...Word[]]): Item<Word, unknown> {
  if (words.some((word) => !/^\S+$/.test(word))) throw new RangeError('oneOf() takes words without white space');
  const indexes = new Map<unknown, number>(words.map((word, index) => [word, index]));
  const domain = numberedDomain<Word>(new IntDomain(0, words.length - 1), {
    toNumber: (word) => indexes.get(word) ?? 0,
    fromNumber: (index) => words[index] as Word,
    fault: (word) =>
      indexes.has(word) ? undefined : `must be one of ${words.join(' ')}, found ${quote(String(word))}`,
  });
  return {
    noun: 'a word',
    boundLabels: { min: words[0], max: words.at(-1) as Word },
    needs: [],
    domain: () => domain,
    parse: (token) => token as Word,
    print: (word) => word,
  };
}
