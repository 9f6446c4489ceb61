import type { Fields } from '../bound.ts';
import { quote, type Reader } from '../reader.ts';
import type { Draw, Refit } from '../refit.ts';
import type { AnyItem, Domain } from '../values/item.ts';

/**
 * One step of a description: a line, an array, a graph, a rule. Each method handles this step's own fields, and
 * finds the earlier ones in `fields`, where `read`, `random` and `refit` also put their results.
 */
export interface Part {
  readonly columns: readonly Column[];
  /** Only for a list of entries, or a line with steps of its own: those steps. */
  readonly blocks?: readonly (readonly Part[])[];
  read(reader: Reader, fields: Fields): void;
  write(record: Fields): string;
  check(fields: Fields): string | undefined;
  random(draw: Draw, fields: Fields): void;
  /** Copies this step's fields from `old`, changed as little as their bounds and lengths now require. */
  refit(old: Fields, fields: Fields, refit: Refit): void;
  visit(record: Fields, fields: Fields, visitor: Visitor): void;
  /** Roughly the length of its text, going by those of its lengths that `fields` has. */
  bytes?(fields: Fields): number;
  /** Reports the range of each length, given `fields` at one end of their own ranges. */
  survey?(fields: Fields, side: 'min' | 'max', report: LengthReport): void;
}

/** A declared value: one field, or all the elements of a list. */
export interface Column {
  /** With the lists that it lies in: `queries.x`. */
  readonly label: string;
  item: AnyItem;
  /** Set once a later step takes it as its length. */
  isLength: boolean;
  /** How many steps do. */
  lists?: number;
  /** The steps that it was declared among. */
  readonly block?: Pick<Part, 'bytes'>;
  /** Replaces the sum of the elements' costs, for lists in which that says nothing. */
  readonly listCost?: (values: readonly unknown[]) => bigint;
}

/** Is shown one value, `holder[key]`, or with no key a whole array of them. */
export interface Visitor {
  (column: Column, domain: Domain, holder: Fields | unknown[], key?: string): void;
  /** A long list need not be gone through if none of its columns is wanted. */
  wants?(column: Column): boolean;
}

export type LengthReport = (column: Column, min: number, max: number) => void;

/** Within `shareLine`, the text of the next value. */
export function readToken(reader: Reader, item: AnyItem, domain: Domain): string {
  if (!item.restOfLine) return reader.values(1)[0] as string;
  const text = reader.restOfLine(domain.lengths?.min === 0);
  return reader.strict || domain.fault(text) === undefined ? text : text.trim();
}

export function readValue(reader: Reader, token: string, name: string, item: AnyItem, domain: Domain): unknown {
  const value = item.parse(token, reader.strict);
  if (value === undefined) reader.fail(`${name} must be ${item.noun}, found ${quote(token)}`);
  const fault = domain.fault(value);
  if (fault !== undefined) reader.fail(`${name} ${fault}`);
  return value;
}

export function refitValue(value: unknown, item: AnyItem, domain: Domain, fields: Fields, refit: Refit): unknown {
  return domain.clamp(item.follow === undefined ? value : item.follow(value, fields, refit));
}

export function bytesOf({ item }: Column, fields: Fields): number {
  return 1 + (item.length === undefined ? Math.min(20, item.boundLabels.max.length) : item.length.of(fields) || 1);
}

export function lengthFault(name: string, list: unknown, count: number, noun: string): string | undefined {
  if (!Array.isArray(list)) return `${name} must be an array, found ${typeof list}`;
  return list.length === count ? undefined : `${name} must have ${count} ${noun}, found ${list.length}`;
}

/** Reports the lengths of strings that no field gives. */
export function surveyStrings(column: Column, fields: Fields, report: LengthReport): void {
  const { lengths } = column.item.domain(fields);
  if (lengths !== undefined && column.item.length === undefined) report(column, lengths.min, lengths.max);
}

/** In a survey, a value that is no integer. Later bounds may depend on a string's length. */
export function standIn(domain: Domain, side: 'min' | 'max'): unknown {
  return domain.lengths === undefined
    ? domain.simplest
    : ' '.repeat(Math.max(0, Math.min(domain.lengths[side], 2 ** 28)) || 0);
}

/** How short a list of `count` may end up: its counter can be lowered only if no other list depends on it. */
export function fewestOf(counter: Column | undefined, count: number, fields: Fields): number {
  return counter?.lists === 1 ? (counter.item.domain(fields).ints?.min ?? count) : count;
}
