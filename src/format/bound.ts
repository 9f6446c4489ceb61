/** The fields known so far, by name. */
export type Fields = Record<string, unknown>;

/** A constant, the name of an earlier field, or a function of the earlier fields. */
export type Bound<Known, N = number> = N | string | ((fields: Known) => N);

export interface Limit<N = number> {
  /** As a person would write it: `1000`, `n`, `n - h + 1`. */
  readonly label: string;
  /** Set when the bound is exactly one field. */
  readonly field: string | undefined;
  readonly constant: boolean;
  of(fields: Fields): N;
}

/** Inside a list of records, the field that holds the entry's number, from 1. */
export const PLACE = '#';

export function toLimit<Known, N extends number | bigint>(bound: Bound<Known, N> | Limit<N>): Limit<N> {
  if (typeof bound === 'object') return bound;
  if (typeof bound === 'string') {
    return { label: bound, field: bound, constant: false, of: (fields) => fields[bound] as N };
  }
  if (typeof bound === 'function') {
    return { label: describe(bound), field: undefined, constant: false, of: (fields) => bound(fields as Known) };
  }
  return { label: String(bound), field: undefined, constant: true, of: () => bound };
}

export function namesIn(...limits: Limit<unknown>[]): string[] {
  return limits.flatMap((limit) => limit.field ?? []);
}

/** The fields that a limit reads, found by watching it run. */
export function fieldsReadBy(limit: Limit): string[] {
  const read = new Set<string>();
  const watcher = new Proxy<Fields>({}, { get: (_, name) => read.add(String(name)) && 1 });
  try {
    limit.of(watcher);
  } catch {
    // It wanted more than a number from some field; the names read until then are still right.
  }
  return [...read];
}

/** `(v) => v.n - 1` reads as `n - 1`. */
function describe(compute: (fields: never) => unknown): string {
  const source = String(compute).replace(/\s+/g, ' ');
  const body = source.replace(/^.*?=> ?/, '');
  const parameter = /^\(?(\w+)\)? ?=>/.exec(source)?.[1];
  return parameter === undefined ? body : body.replace(new RegExp(`\\b${parameter}\\.`, 'g'), '');
}
