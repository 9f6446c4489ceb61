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
  read(reader: Reader, fields: Fields): void;
  write(record: Fields): string;
  check(fields: Fields): string | undefined;
  random(draw: Draw, fields: Fields): void;
  /** Copies this step's fields from `old`, changed as little as their bounds and lengths now require. */
  refit(old: Fields, fields: Fields, refit: Refit): void;
  visit(record: Fields, fields: Fields, visitor: Visitor): void;
  /** Reports the range of each length, given `fields` at one end of their own ranges. */
  survey?(fields: Fields, side: 'min' | 'max', report: LengthReport): void;
}

/** A declared value: one field, or all the elements of a list. */
export interface Column {
  /** With the lists that it lies in: `queries.x`. */
  readonly label: string;
  readonly item: AnyItem;
  /** Set once a later step takes it as its length. */
  isLength: boolean;
  /** Replaces the sum of the elements' costs, for lists in which that says nothing. */
  readonly listCost?: (values: readonly unknown[]) => bigint;
}

/** Is shown one value, `holder[key]`, or with no key a whole array of them. */
export type Visitor = (column: Column, domain: Domain, holder: Fields | unknown[], key?: string) => void;

export type LengthReport = (column: Column, min: number, max: number) => void;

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

export function lengthFault(name: string, list: unknown, count: number, noun: string): string | undefined {
  if (!Array.isArray(list)) return `${name} must be an array, found ${typeof list}`;
  return list.length === count ? undefined : `${name} must have ${count} ${noun}, found ${list.length}`;
}

/** Reports the lengths of strings that no field gives. */
export function surveyStrings(column: Column, fields: Fields, report: LengthReport): void {
  const { lengths } = column.item.domain(fields);
  if (lengths !== undefined && column.item.length === undefined) report(column, lengths.min, lengths.max);
}
