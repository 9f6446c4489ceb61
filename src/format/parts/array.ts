import type { Fields } from '../bound.ts';
import type { Reader } from '../reader.ts';
import { type Draw, type Length, type Refit, sequence, sources } from '../refit.ts';
import { IntDomain } from '../values/int.ts';
import type { Domain } from '../values/item.ts';
import { valueSource } from '../values/sample.ts';
import {
  type Column,
  type LengthReport,
  lengthFault,
  type Part,
  readValue,
  surveyStrings,
  type Visitor,
} from './part.ts';
import { readRow, refitRow, rowFault, writeRow } from './row.ts';

export interface ArrayOptions {
  /** No element is less than the one before it. */
  readonly sorted?: boolean;
  readonly distinct?: boolean;
  readonly onePerLine?: boolean;
  /** Follows the single values of the step before on their line, as in `k a1 ... ak`. */
  readonly sameLine?: boolean;
}

export class ArrayPart implements Part {
  readonly columns: readonly [Column];
  protected readonly name: string;
  protected readonly length: Length;
  private readonly options: ArrayOptions;

  constructor(name: string, length: Length, column: Column, options: ArrayOptions) {
    this.name = name;
    this.length = length;
    this.columns = [column];
    this.options = options;
  }

  read(reader: Reader, fields: Fields): void {
    const [{ item }] = this.columns;
    const domain = item.domain(fields);
    const count = this.length.of(fields);
    const lines: number[] = [];
    const values = this.options.onePerLine
      ? sequence(count, () => {
          const [token = ''] = reader.values(1);
          lines.push(reader.line);
          return readValue(reader, token, this.name, item, domain);
        })
      : readRow(reader, reader.values(count), this.name, item, domain);
    const fault = this.orderFault(values);
    if (fault !== undefined) reader.fail(fault.message, lines[fault.index]);
    fields[this.name] = values;
  }

  write(record: Fields): string {
    const values = record[this.name] as unknown[];
    if (this.options.onePerLine && values.length === 0) return '';
    const text = writeRow(values, this.columns[0].item, this.options.onePerLine ? '\n' : ' ');
    return this.options.sameLine && values.length > 0 ? ` ${text}` : text;
  }

  check(fields: Fields): string | undefined {
    const values = fields[this.name] as unknown[];
    const wrongLength = lengthFault(this.name, values, this.length.of(fields), 'values');
    if (wrongLength !== undefined) return wrongLength;
    const fault = rowFault(values, this.columns[0].item.domain(fields));
    return fault === undefined ? this.orderFault(values)?.message : this.name + fault;
  }

  random(draw: Draw, fields: Fields): void {
    const domain = this.columns[0].item.domain(fields);
    const values = sequence(this.length.of(fields), valueSource(domain, draw));
    if (this.options.distinct) draw.rng.shuffle(separate(values, domain, draw));
    const order = this.options.sorted ? 0 : draw.lengths === 'max' ? 2 : draw.rng.int(0, 9);
    if (order <= 1) values.sort(ascending);
    fields[this.name] = order === 1 ? values.reverse() : values;
  }

  refit(old: Fields, fields: Fields, refit: Refit): void {
    const [{ item }] = this.columns;
    const before = old[this.name] as unknown[];
    const values = refitRow(before, sources(before.length, this.length, fields, refit), item, fields, refit);
    if (this.options.distinct) separate(values, item.domain(fields), refit.draw);
    fields[this.name] = this.options.sorted ? values.sort(ascending) : values;
  }

  visit(record: Fields, fields: Fields, visitor: Visitor): void {
    visitor(this.columns[0], this.columns[0].item.domain(fields), record[this.name] as unknown[]);
  }

  survey(fields: Fields, _side: unknown, report: LengthReport): void {
    surveyStrings(this.columns[0], fields, report);
  }

  private orderFault(values: readonly unknown[]): { index: number; message: string } | undefined {
    if (this.options.sorted) {
      const index = values.findIndex((value, at) => at > 0 && ascending(values[at - 1], value) > 0);
      if (index >= 0)
        return { index, message: `${this.name} must be sorted, but ${values[index]} follows ${values[index - 1]}` };
    }
    if (this.options.distinct) {
      const seen = new Set<unknown>();
      const index = values.findIndex((value) => seen.size === seen.add(value).size);
      if (index >= 0) return { index, message: `${this.name} has ${values[index]} twice` };
    }
    return undefined;
  }
}

function ascending(one: unknown, other: unknown): number {
  return (one as number) < (other as number) ? -1 : one === other ? 0 : 1;
}

/** Replaces repeats in place: integers by the simplest unused ones, which always works if there are enough. */
function separate(values: unknown[], domain: Domain, draw: Draw): unknown[] {
  const used = new Set(values);
  const kept = new Set<unknown>();
  let step = 0;
  const spare = (): unknown =>
    domain instanceof IntDomain
      ? domain.min + ((domain.simplest - domain.min + step++) % domain.count)
      : domain.uniform(draw);
  let tries = 20 * values.length + 20;
  values.forEach((value, index) => {
    let unique = value;
    if (kept.has(value)) while (used.has(unique) && tries-- > 0) unique = spare();
    used.add(unique);
    kept.add(unique);
    values[index] = unique;
  });
  return values;
}
