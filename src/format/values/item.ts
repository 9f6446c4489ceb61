import type { Fields, Limit } from '../bound.ts';
import type { Draw, Refit } from '../refit.ts';
import type { Side } from '../types.ts';

/** A kind of single value, such as `int(1, 'n')`. `Known` is the type of the fields before it. */
export interface Item<V, Known = never> {
  /** For messages: `an integer`. */
  readonly noun: string;
  readonly boundLabels: Readonly<Record<Side, string>>;
  /** Only for decimals: how many digits may follow the point. */
  readonly digits?: number;
  /** The earlier fields that it names. */
  readonly needs: readonly string[];
  /** Those, and any others that its domain is known to depend on. */
  readonly reads?: readonly string[];
  /** The fields that are its bounds: in `l <= r <= n`, `r` lies from `l` along the axis `n`. */
  readonly from?: string;
  readonly axis?: string;
  /** Set if it names an earlier entry of its own list, as a vertex names its parent. */
  readonly isParent?: boolean;
  /** Set if it may be empty or hold spaces, and so takes the rest of its line. */
  readonly restOfLine?: boolean;
  /** What such an item becomes where other values follow it. Missing if it holds spaces. */
  readonly asWord?: Item<V, Known>;
  /** Set if the value is itself as long as some field says. */
  readonly length?: Limit;
  /** Whether it has two ways to follow a cut: see `Refit.contract`. */
  readonly contracts?: boolean;
  readonly domain: (fields: Known) => Domain<V>;
  parse(token: string, strict: boolean): V | undefined;
  print(value: V): string;
  /** Follows the cuts along the axis that the value refers to. */
  follow?(value: V, fields: Fields, refit: Refit): V;
}

export type AnyItem = Item<unknown, Fields>;

/** The values that an item may take, once the fields that bound it are known. */
export interface Domain<V = unknown> {
  /** How many values there are; approximate when huge. */
  readonly count: number;
  readonly simplest: V;
  /** The end of a sentence that starts with the field's name. */
  fault(value: unknown): string | undefined;
  clamp(value: V): V;
  reaches(value: V, side: Side): boolean;
  extreme(side: Side, draw: Draw): V;
  uniform(draw: Draw): V;
  /** A random value at most about `spread` steps from the given one. */
  near(value: V, spread: number, draw: Draw): V;
  /** Lower is simpler. It does not depend on the bounds, so that changing one field leaves the others' cost alone. */
  cost(value: V): number | bigint;
  /** How many steps the value is from the simplest. */
  distance(value: V): bigint;
  lower(value: V, steps: bigint): V;
  /** Simpler values that `lower` does not lead to, boldest first. */
  shortcuts(value: V): Iterable<V>;
  /** A few values, simpler or not, that may make up for a deletion elsewhere. */
  alternatives(value: V): V[];
  /** Only for strings, which count as many values. */
  readonly lengths?: { readonly min: number; readonly max: number };
  /** Only for integers below 2^53, which can be lengths. */
  readonly ints?: { readonly min: number; readonly max: number };
  /** Those of its values, or of its strings' lengths, that lie between two more bounds. */
  within?(min: number | bigint, max: number | bigint): Domain<V>;
  /** Only for strings: those of them that obey more laws. */
  obeying?(laws: StringLaws): Domain<V>;
}

export interface StringLaws {
  readonly letters?: string;
  /** The letters that may come first. */
  readonly first?: string;
  /** Its brackets match. */
  readonly balanced?: boolean;
  /** Spaces come one at a time, between words. */
  readonly words?: boolean;
}

/** The item where other values follow it on its line. */
export function asWord(name: string, item: AnyItem): AnyItem {
  if (item.restOfLine && !item.asWord) throw new Error(`${name} may hold spaces, so it must be the last on its line`);
  return item.asWord ?? item;
}

export function readsAny({ needs, reads = needs }: AnyItem, names: readonly string[]): boolean {
  return reads.some((name) => names.includes(name));
}

/** Builds the domain once if no bound depends on another field. */
export function domainOf<V, Known>(
  limits: readonly Limit<unknown>[],
  build: (fields: Fields) => Domain<V>,
): (fields: Known) => Domain<V> {
  if (!limits.every((limit) => limit.constant)) return (fields) => build(fields as Fields);
  const domain = build({});
  if (domain.count < 1) throw new RangeError(`no value lies between ${limits.map(({ label }) => label).join(' and ')}`);
  return () => domain;
}
