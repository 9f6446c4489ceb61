import { type Bound, type Limit, namesIn, toLimit } from '../bound.ts';
import { sequence, sources } from '../refit.ts';
import { domainOf, type Item } from './item.ts';
import { StringDomain } from './string-domain.ts';

/**
 * A string over an alphabet such as `a-z` or `()`: of one length, or of `minLength` to `maxLength`. As the last value
 * on its line it may be empty, and have spaces in its alphabet.
 */
export function string<Known>(alphabet: string, length: Bound<Known>, maxLength?: Bound<Known>): Item<string, Known> {
  const letters = expandAlphabet(alphabet);
  if (!/^[\S ]+$/.test(letters))
    throw new RangeError('string() needs an alphabet with no tab or line break, such as "a-z"');
  return stringOf(letters, toLimit(length), maxLength === undefined ? undefined : toLimit(maxLength));
}

/** With no `max`, it is exactly `min` long. */
export function stringOf<Known>(letters: string, min: Limit, max: Limit | undefined): Item<string, Known> {
  const whole = { ...atLeast<Known>(0, letters, min, max), restOfLine: true };
  if (letters.includes(' ')) return whole;
  if (min.constant && min.of({}) > 0) return atLeast(1, letters, min, max);
  return (max ?? min).constant && (max ?? min).of({}) < 1 ? whole : { ...whole, asWord: atLeast(1, letters, min, max) };
}

/** `a-c` is `abc`. */
export function expandAlphabet(alphabet: string): string {
  const letters = alphabet.replace(/(.)-(.)/g, (_, first: string, last: string) => lettersBetween(first, last));
  return [...new Set(letters)].join('');
}

export function lettersBetween(first: string, last: string): string {
  const from = first.charCodeAt(0);
  return sequence(last.charCodeAt(0) - from + 1, (index) => String.fromCharCode(from + index)).join('');
}

function atLeast<Known>(least: number, letters: string, min: Limit, maxLength: Limit | undefined): Item<string, Known> {
  const max = maxLength ?? min;
  const item: Item<string, Known> = {
    noun: 'a string',
    boundLabels: { min: `length ${min.label}`, max: `length ${max.label}` },
    needs: namesIn(min, max),
    domain: domainOf(
      [min, max],
      (fields) => new StringDomain(letters, Math.max(least, min.of(fields)), max.of(fields)),
    ),
    parse: (token) => token,
    print: (word) => word,
  };
  if (maxLength !== undefined) return item;
  const axis = { ...min, axes: namesIn(min) };
  return {
    ...item,
    length: min,
    follow: (word, fields, refit) =>
      sources(word.length, axis, fields, refit)
        ?.map((place) => word[place])
        .join('') ?? word,
  };
}
