import type { Scene } from './grid/picture.ts';
import type { ArrayOptions } from './parts/array.ts';
import type { Edge, GraphShape } from './parts/edges.ts';
import type { MatrixOptions } from './parts/matrix.ts';
import type { Rng } from './rng.ts';
import type { Item } from './values/item.ts';

/** Spells an intersection out, so that an editor shows the fields. */
export type Flat<T> = { [Name in keyof T]: T[Name] } & {};

type NamesOf<T, V> = { [Name in keyof T]: T[Name] extends V ? Name : never }[keyof T] & string;
type LengthOf<Known> = number | NamesOf<Known, number> | ((fields: Known) => number);
type Items<Known> = Record<string, Item<unknown, Known>>;
type ValuesOf<I> = { -readonly [Name in keyof I]: I[Name] extends Item<infer V> ? V : never };
type OperationOf<Kinds> = {
  [Word in keyof Kinds & (string | number)]: Flat<{ op: `${Word}` } & ValuesOf<Kinds[Word]>>;
}[keyof Kinds & (string | number)];
type EdgeOf<W> = [W] extends [never] ? Edge : Flat<Edge & { w: W }>;

/**
 * An input described from top to bottom. `T` is the type of the fields declared so far; inside a test case,
 * `Outer` is that of the fields around it.
 */
export interface Description<T, Outer = unknown> {
  /** Single values on a new line. */
  line<I extends Items<Outer & T>>(items: I): Description<T & ValuesOf<I>, Outer>;

  /** More values on the same line, whose bounds may be functions of the ones before. */
  sameLine<I extends Items<Outer & T>>(items: I): Description<T & ValuesOf<I>, Outer>;

  /**
   * A count that the text leaves out. The next step is the list that it counts, which runs until the line `until`,
   * or else to the end of the input.
   */
  count<Name extends string>(
    name: Name,
    item: Item<number, Outer & T>,
    options?: { readonly until?: string },
  ): Description<T & Record<Name, number>, Outer>;

  array<Name extends string, V>(
    name: Name,
    length: LengthOf<Outer & T>,
    item: Item<V, Outer & T>,
    options?: ArrayOptions,
  ): Description<T & Record<Name, V[]>, Outer>;

  matrix<Name extends string, V>(
    name: Name,
    rows: LengthOf<Outer & T>,
    columns: LengthOf<Outer & T>,
    item: Item<V, Outer & T>,
    options?: MatrixOptions,
  ): Description<T & Record<Name, V[][]>, Outer>;

  /** Each of 1 to n once, or of 0 to n - 1. */
  permutation<Name extends string>(
    name: Name,
    length: LengthOf<Outer & T>,
    options?: { readonly base?: 0 | 1 },
  ): Description<T & Record<Name, number[]>, Outer>;

  /** One line of values for each record. */
  records<Name extends string, I extends Items<Outer & T>>(
    name: Name,
    count: LengthOf<Outer & T>,
    items: I,
  ): Description<T & Record<Name, Flat<ValuesOf<I>>[]>, Outer>;

  /** One line for each operation: a key of `kinds`, which becomes the field `op`, then the values of that kind. */
  operations<Name extends string, Kinds extends Record<string, Items<Outer & T>>>(
    name: Name,
    count: LengthOf<Outer & T>,
    kinds: Kinds,
  ): Description<T & Record<Name, OperationOf<Kinds>[]>, Outer>;

  /** Test cases, or any entries with a description of their own. `maxSum` caps sums of fields or string lengths. */
  repeat<Name extends string, Entry>(
    name: Name,
    count: LengthOf<Outer & T>,
    describe: (entry: Description<unknown, Outer & T>) => Description<Entry, Outer & T>,
    options?: { readonly maxSum?: Partial<Record<NamesOf<NoInfer<Entry>, number | string>, number>> },
  ): Description<T & Record<Name, Flat<Entry>[]>, Outer>;

  /** n - 1 lines `u v`, or `u v w` with a weight. */
  tree<Name extends string, W = never>(
    name: Name,
    vertices: NamesOf<Outer & T, number>,
    options?: { readonly weight?: Item<W, Outer & T> },
  ): Description<T & Record<Name, EdgeOf<NoInfer<W>>[]>, Outer>;

  /** One line `u v`, or `u v w` with a weight, for each edge. */
  graph<Name extends string, W = never>(
    name: Name,
    vertices: NamesOf<Outer & T, number>,
    edges: LengthOf<Outer & T>,
    options?: GraphShape & { readonly weight?: Item<W, Outer & T> },
  ): Description<T & Record<Name, EdgeOf<NoInfer<W>>[]>, Outer>;

  /**
   * A condition on the fields so far. `repair` edits a private draft that breaks it; without one, such drafts are
   * thrown away, which is enough for a rule that random inputs often meet.
   */
  rule(
    message: string,
    holds: (fields: Flat<Outer & T>) => boolean,
    repair?: (draft: Flat<Outer & T>, rng: Rng) => void,
  ): Description<T, Outer>;

  /** How to draw a counterexample. Only for the outermost description. */
  picture(scene: (fields: Flat<T>) => Scene): Description<T, Outer>;
}
