import { remember } from '../../base/memo.ts';
import { quote } from '../reader.ts';
import { type Draw, spell } from '../refit.ts';
import type { Rng } from '../rng.ts';
import type { Side } from '../types.ts';
import type { Domain, StringLaws } from './item.ts';
import { drawLength } from './sample.ts';
import { simplerStrings, stringAlternatives } from './string-edits.ts';
import { lawFault, obey } from './string-laws.ts';

const strangers = new Map<string, RegExp>();

export class StringDomain implements Domain<string> {
  readonly count: number;
  readonly lengths: { readonly min: number; readonly max: number };
  private readonly letters: string;
  private readonly laws: StringLaws | undefined;

  constructor(letters: string, min: number, max: number, laws?: StringLaws) {
    this.letters = letters;
    this.laws = laws;
    this.lengths = { min, max };
    this.count = this.lengths.min > max ? 0 : Number.POSITIVE_INFINITY;
  }

  get simplest(): string {
    return this.clamp('');
  }

  within(min: number | bigint, max: number | bigint): StringDomain {
    const [low, high] = [Math.max(this.lengths.min, Number(min)), Math.min(this.lengths.max, Number(max))];
    return new StringDomain(this.letters, low, high, this.laws);
  }

  obeying(laws: StringLaws): StringDomain {
    const letters = [...this.letters].filter((letter) => laws.letters?.includes(letter) ?? true).join('');
    return new StringDomain(letters, this.lengths.min, this.lengths.max, { ...this.laws, ...laws });
  }

  fault(word: unknown): string | undefined {
    if (typeof word !== 'string') return `must be a string, found ${typeof word}`;
    const { min, max } = this.lengths;
    if (word.length < min || word.length > max) {
      return `must have length ${min === max ? min : `${min} to ${max}`}, found ${word.length}`;
    }
    const checked = this.laws?.first === undefined ? word : word.slice(1);
    const [stranger] = remember(strangers, this.letters, () => anyBut(this.letters)).exec(checked) ?? [];
    if (stranger !== undefined) return `must not contain ${quote(stranger)}`;
    return this.laws && lawFault(word, this.laws);
  }

  clamp(word: string): string {
    return this.lawful(word.slice(0, this.lengths.max).padEnd(this.lengths.min, this.letters.charAt(0)));
  }

  reaches(word: string, side: Side): boolean {
    return word.length === this.lengths[side];
  }

  extreme(side: Side, draw: Draw): string {
    return this.lawful(this.letters.charAt(side === 'min' ? 0 : this.letters.length - 1).repeat(this.length(draw)));
  }

  /** Few letters, periods and palindromes are where string algorithms go wrong. */
  uniform(draw: Draw): string {
    const { rng } = draw;
    const length = this.length(draw);
    if (draw.shape !== undefined) return this.lawful((draw.shape.string ?? noise)(length, this.letters, rng));
    const pool = rng.chance(0.5) ? this.letters : this.letters.slice(0, rng.int(2, 3));
    const shape = rng.int(0, 7);
    const period = shape === 0 ? rng.int(1, Math.min(length, 5)) : length;
    const unit = noise(period, pool, rng);
    if (shape > 1) return this.lawful(unit);
    return this.lawful(spell(length, (i) => unit.charAt(shape === 1 ? Math.min(i, length - 1 - i) : i % period)));
  }

  near(word: string, _spread: number, { rng, maxSize }: Draw): string {
    const at = rng.int(0, word.length - 1);
    const letter = this.letters.charAt(rng.int(0, this.letters.length - 1));
    const growth = rng.int(-1, word.length < maxSize ? 1 : 0);
    return this.clamp(word.slice(0, at) + (growth < 0 ? '' : letter) + word.slice(growth > 0 ? at : at + 1));
  }

  cost(word: string): number {
    let total = 0;
    for (const letter of word) total += Math.max(0, this.letters.indexOf(letter));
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
    const { min, max } = this.lengths;
    if (draw.room === undefined) return drawLength(Math.max(1, min), max, draw);
    const length = drawLength(min, Math.min(max, draw.room.bytes), draw);
    if (min < max) draw.room.bytes -= length;
    return length;
  }

  private lawful(word: string): string {
    return this.laws === undefined ? word : obey(word, this.letters, this.lengths.min, this.laws);
  }
}

function anyBut(letters: string): RegExp {
  return new RegExp(`[^${letters.replace(/[-\\\]^]/g, '\\$&')}]`, 'u');
}

function noise(length: number, letters: string, rng: Rng): string {
  return spell(length, () => letters.charAt(rng.int(0, letters.length - 1)));
}
