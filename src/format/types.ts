import type { Rng } from './rng.ts';
import type { Shape } from './shape.ts';

/** Everything that follows from one description of an input. Made by `defineFormat`. */
export interface Format<T = unknown> {
  /** The least and the greatest possible `dimension()`. */
  readonly minSize: number;
  readonly maxSize: number;
  /** The greatest value of each length, by its label. */
  readonly greatestLengths: Readonly<Record<string, number>>;
  /** The words of its `operations` steps. */
  readonly operations: readonly string[];
  /** Its boundary cases, and the known killers that apply to its parts. */
  readonly hardCases: readonly HardCase[];
  /** The names of those killers, by the kind of part that they shape. */
  readonly killers: Readonly<Record<string, readonly string[]>>;
  /** The style of a full-size input that has some of those killers in it. */
  styleOf(killers: readonly string[]): RandomStyle;
  /** Accepts any white space; checks bounds and rules. Throws `FormatError`. */
  parse(text: string): T;
  /** Also requires the exact layout. Never throws on bad text. */
  validate(text: string): { line: number; message: string } | undefined;
  /** Why a typed value is invalid. */
  check(value: T): string | undefined;
  print(value: T): string;
  /** A valid input that favours bounds. No length exceeds `maxSize`, unless its lower bound does. */
  random(rng: Rng, maxSize: number, style?: RandomStyle): T;
  /** A valid input one small change away, which may put some of `hints` into it. The argument is left as it is. */
  mutate(value: T, rng: Rng, maxSize: number, hints?: readonly Hint[]): T | undefined;
  /** Yields valid, new, smaller candidates; is sent whether each still fails; returns the smallest that did. */
  shrink(value: T): Generator<T, T, boolean>;
  /** The shrink order, compared from the left: the number of values, then their simplicity. */
  weight(value: T): number[];
  /** The largest length or count in an input, and at least 1. */
  dimension(value: T): number;
  /** Whether its longest list is as long as any may be; with no lengths, whether some value is at its upper bound. */
  isFullSize(value: T): boolean;
  picture(value: T): Picture | undefined;
  /** Every declared bound, and whether this input reaches it. */
  bounds(value: T): BoundReach[];
  /** The top-level integer fields, with the ranges that the other fields now leave them. */
  scalars(value: T): Scalar[];
  /** A valid input with one of `scalars()` changed, and whatever depends on it adjusted. */
  withScalar(value: T, name: string, to: number, rng: Rng): T | undefined;
  /** The same layout under more limits, in the one-line notation: `n <= 100`. Throws `NotationError`. */
  narrow(limits: string): Format<T>;
}

/** A value worth trying, such as a constant that a program compares its input with. */
export type Hint = number | bigint | string;

export interface HardCase {
  readonly name: string;
  readonly style: RandomStyle;
  /** False if it keeps some length small at any size. */
  readonly scales: boolean;
}

/** The typed value of a format: `InputOf<typeof format>`. */
export type InputOf<F> = F extends Format<infer T> ? T : never;

export type Side = 'min' | 'max';

export interface RandomStyle {
  /** Pins every length to one end of its range. */
  readonly lengths?: Side;
  /** Pins every other value to one end of its range, as far as the rules allow. */
  readonly values?: Side;
  /** Leaves out one of `Format.operations`: with no `pop`, a queue grows as long as it can. */
  readonly without?: string;
  /** Gives parts a known shape, and not a random one. */
  readonly shape?: Shape;
}

export interface Picture {
  /** One ASCII character for each cell. */
  rows: string[];
  legend: string;
}

export interface BoundReach {
  field: string;
  side: Side;
  bound: string;
  reached: boolean;
}

export interface Scalar {
  name: string;
  value: number;
  min: number;
  max: number;
}

/** Text that does not fit a format. The message names neither the file nor the line. */
export class FormatError extends Error {
  override readonly name = 'FormatError';
  readonly line: number;

  constructor(message: string, line: number) {
    super(message);
    this.line = line;
  }
}
