import { type Bound, namesIn, toLimit } from '../bound.ts';
import { quote } from '../reader.ts';
import { type Draw, sequence, sources } from '../refit.ts';
import type { Side } from '../types.ts';
import { type Domain, domainOf, type Item } from './item.ts';
import { drawLength } from './sample.ts';
import { simplerStrings, stringAlternatives } from './string-edits.ts';

/** A non-empty word over an alphabet such as `a-z` or `()`: of one length, or of `minLength` to `maxLength`. */
export function string<Known>(alphabet: string, length: Bound<Known>, maxLength?: Bound<Known>): Item<string, Known> {
  const letters = expand(alphabet);
  const min = toLimit(length);
  const max = toLimit(maxLength ?? length);
  const item: Item<string, Known> = {
    noun: 'a string',
    boundLabels: { min: `length ${min.label}`, max: `length ${max.label}` },
    needs: namesIn(min, max),
    domain: domainOf([min, max], (fields) => new StringDomain(letters, min.of(fields), max.of(fields))),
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

function expand(alphabet: string): string {
  const letters = alphabet.replace(/(.)-(.)/g, (_, first: string, last: string) =>
    sequence(last.charCodeAt(0) - first.charCodeAt(0) + 1, (i) => String.fromCharCode(first.charCodeAt(0) + i)).join(
      '',
    ),
  );
  if (!/^\S+$/.test(letters)) throw new RangeError('string() needs an alphabet without white space, such as "a-z"');
  return [...new Set(letters)].join('');
}

class StringDomain implements Domain<string> {
  readonly count: number;
  readonly lengths: { readonly min: number; readonly max: number };
  private readonly letters: string;

  constructor(letters: string, min: number, max: number) {
    this.letters = letters;
    this.lengths = { min: Math.max(1, min), max };
    this.count = this.lengths.min > max ? 0 : Number.POSITIVE_INFINITY;
  }

  get simplest(): string {
    return this.clamp('');
  }

  fault(word: unknown): string | undefined {
    if (typeof word !== 'string') return `must be a string, found ${typeof word}`;
    const { min, max } = this.lengths;
    if (word.length < min || word.length > max) {
      return `must have length ${min === max ? min : `${min} to ${max}`}, found ${word.length}`;
    }
    for (const letter of word) if (!this.letters.includes(letter)) return `must not contain ${quote(letter)}`;
    return undefined;
  }

  clamp(word: string): string {
    return word.slice(0, this.lengths.max).padEnd(this.lengths.min, this.letters.charAt(0));
  }

  reaches(word: string, side: Side): boolean {
    return word.length === this.lengths[side];
  }

  extreme(side: Side, draw: Draw): string {
    return this.letters.charAt(side === 'min' ? 0 : this.letters.length - 1).repeat(this.length(draw));
  }

  /** Few letters, periods and palindromes are where string algorithms go wrong. */
  uniform(draw: Draw): string {
    const { rng } = draw;
    const length = this.length(draw);
    const pool = rng.chance(0.5) ? this.letters : this.letters.slice(0, rng.int(2, 3));
    const shape = rng.int(0, 7);
    const period = shape === 0 ? rng.int(1, Math.min(length, 5)) : length;
    const unit = sequence(period, () => pool.charAt(rng.int(0, pool.length - 1)));
    return sequence(length, (i) => unit[shape === 1 ? Math.min(i, length - 1 - i) : i % period]).join('');
  }

  near(word: string, _spread: number, { rng, maxSize }: Draw): string {
    const at = rng.int(0, word.length - 1);
    const letter = this.letters.charAt(rng.int(0, this.letters.length - 1));
    const growth = rng.int(-1, word.length < maxSize ? 1 : 0);
    return this.clamp(word.slice(0, at) + (growth < 0 ? '' : letter) + word.slice(growth > 0 ? at : at + 1));
  }

  cost(word: string): number {
    let total = 0;
    for (const letter of word) total += this.letters.indexOf(letter);
    return total;
  }

  distance(): bigint {
    return 0n;
  }

  lower(word: string): string {
    return word;
  }

  shortcuts(word: string): Iterable<string> {
    return simplerStrings(word, this.letters, this.lengths.min);
  }

  alternatives(word: string): string[] {
    return stringAlternatives(word, this.letters);
  }

  private length(draw: Draw): number {
    return drawLength(this.lengths.min, this.lengths.max, draw);
  }
}
