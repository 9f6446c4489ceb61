import type { Fields } from '../bound.ts';
import type { Reader } from '../reader.ts';
import { type Draw, type Length, type Refit, sequence, sources } from '../refit.ts';
import { comparing, drawList, type Order, orderFault, separate } from '../values/order.ts';
import { pinned } from '../values/sample.ts';
import {
  bytesOf,
  type Column,
  type LengthReport,
  lengthFault,
  type Part,
  readToken,
  readValue,
  surveyStrings,
  type Visitor,
} from './part.ts';
import { readRow, refitRow, rowFault, writeRow } from './row.ts';

export interface ArrayOptions extends Order {
  readonly onePerLine?: boolean;
  /** Follows the values of the step before on their line, as in `k a1 ... ak`. */
  readonly sameLine?: boolean;
}

export class ArrayPart implements Part {
  readonly columns: readonly [Column];
  protected readonly name: string;
  protected readonly length: Length;
  readonly options: ArrayOptions;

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
          let token = '';
          reader.shareLine(() => {
            token = readToken(reader, item, domain);
          });
          lines.push(reader.line);
          return readValue(reader, token, this.name, item, domain);
        })
      : readRow(reader, reader.values(count), this.name, item, domain);
    const fault = orderFault(this.name, values, this.options);
    if (fault !== undefined) reader.fail(fault.message, lines[fault.index]);
    fields[this.name] = values;
  }

  write(record: Fields): string {
    const values = record[this.name] as unknown[];
    if (this.options.onePerLine && values.length === 0) return '';
    return writeRow(values, this.columns[0].item, this.options.onePerLine ? '\n' : ' ');
  }

  check(fields: Fields): string | undefined {
    const values = fields[this.name] as unknown[];
    const wrongLength = lengthFault(this.name, values, this.length.of(fields), 'values');
    if (wrongLength !== undefined) return wrongLength;
    const fault = rowFault(values, this.columns[0].item.domain(fields));
    return fault === undefined ? orderFault(this.name, values, this.options)?.message : this.name + fault;
  }

  random(draw: Draw, fields: Fields): void {
    const [{ item, label }] = this.columns;
    fields[this.name] = drawList(this.length.of(fields), item.domain(fields), this.options, pinned(draw, label));
  }

  refit(old: Fields, fields: Fields, refit: Refit): void {
    const [{ item }] = this.columns;
    const before = Array.isArray(old[this.name]) ? (old[this.name] as unknown[]) : [];
    const values = refitRow(before, sources(before.length, this.length, fields, refit), item, fields, refit);
    if (this.options.distinct) separate(values, item.domain(fields), refit.draw);
    fields[this.name] = this.options.sorted ? values.sort(comparing(this.options)) : values;
  }

  visit(record: Fields, fields: Fields, visitor: Visitor): void {
    visitor(this.columns[0], this.columns[0].item.domain(fields), record[this.name] as unknown[]);
  }

  bytes(fields: Fields): number {
    return (this.length.of(fields) || 1) * bytesOf(this.columns[0], fields);
  }

  survey(fields: Fields, _side: unknown, report: LengthReport): void {
    surveyStrings(this.columns[0], fields, report);
  }
}
