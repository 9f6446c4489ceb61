import type { Fields, Limit } from '../bound.ts';
import type { Draw, Refit } from '../refit.ts';
import type { Side } from '../types.ts';

/** A kind of single value, such as `int(1, 'n')`. `Known` is the type of the fields before it. */
export interface Item<V, Known = never> {
  /** For messages: `an integer`. */
  readonly noun: string;
  readonly boundLabels: Readonly<Record<Side, string>>;
  /** The earlier fields that it names. */
  readonly needs: readonly string[];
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
