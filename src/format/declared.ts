import type { Column, Part } from './parts/part.ts';
import type { Across } from './parts/tally.ts';
import type { Length } from './refit.ts';
import type { AnyItem } from './values/item.ts';
import type { Order } from './values/order.ts';

/** A named value of a description, and where it stands. */
export interface Field {
  readonly name: string;
  /** Its label is `scope + name`. */
  readonly column: Column;
  /** The lists around it, as in `tests.queries.`. It sees the earlier fields whose scope is a prefix of this. */
  readonly scope: string;
  readonly lists: readonly List[];
  /** None for a single value, one for an array, two for a matrix. */
  readonly dimensions: readonly Length[];
  /** Its place among all the fields, in the order of the text. */
  readonly order: number;
  /** Set for a count that the text leaves out, which is not known until its list has been read. */
  readonly isUnwritten: boolean;
}

/** A list of records, tests or edges. */
export interface List {
  readonly name: string;
  /** The scope of its own fields. */
  readonly scope: string;
  /** Undefined for a tree. */
  readonly length: Length | undefined;
  /** The number of its first entry. */
  readonly first: number;
  readonly isGraph: boolean;
}

/** Limits that are stated apart from the layout, and worked into each step as it is built. */
export interface Limits {
  item(label: string, item: AnyItem): AnyItem;
  order(label: string): Order;
  across(scope: string): Across;
  /** The rules that follow the part which holds the field or list `label`. */
  rules(label: string, part: Part): Part[];
}

export const NO_LIMITS: Limits = {
  item: (_, item) => item,
  order: () => ({}),
  across: () => ({ caps: [], distinct: [] }),
  rules: () => [],
};
