import type { Fields } from '../bound.ts';
import type { Reader } from '../reader.ts';
import { type Draw, type Length, type Refit, sequence, sources } from '../refit.ts';
import type { Side } from '../types.ts';
import type { Block } from './block.ts';
import type { OpenCount } from './open-count.ts';
import { Operation } from './operation.ts';
import { type Column, type LengthReport, lengthFault, type Part, type Visitor } from './part.ts';

/** A record that breaks a rule is drawn again alone; a long list would never be valid all at once. */
const REDRAWS = 30;

/** A list of records or test cases. Each sees the fields around the list as well as its own. */
export class Repeat implements Part {
  readonly columns: readonly Column[];
  private readonly name: string;
  private readonly length: Length;
  private readonly body: Block;
  private readonly caps: [field: string, cap: number][];
  /** Set if the text does not say how long the list is. */
  private readonly open: OpenCount | undefined;

  constructor(name: string, length: Length, body: Block, maxSum: Record<string, number>, open: OpenCount | undefined) {
    this.name = name;
    this.length = length;
    this.body = body;
    this.columns = body.columns;
    this.caps = Object.entries(maxSum);
    this.open = open;
    open?.guard(body);
  }

  read(reader: Reader, fields: Fields): void {
    const inner = { ...fields };
    const left = Object.fromEntries(this.caps);
    const readEntry = (): Fields => {
      const firstLine = reader.line + 1;
      this.body.read(reader, inner);
      const fault = this.spend(left, inner);
      if (fault !== undefined) reader.fail(fault, firstLine);
      return this.body.copy(inner, {});
    };
    fields[this.name] = this.open?.readList(reader, fields, readEntry) ?? sequence(this.length.of(fields), readEntry);
  }

  write(record: Fields): string {
    const entries = this.records(record).map((each) => this.body.write(each));
    return entries.join('') + (this.open?.closing ?? '');
  }

  check(fields: Fields): string | undefined {
    const records = this.records(fields);
    const wrongLength = lengthFault(this.name, records, this.length.of(fields), 'entries');
    if (wrongLength !== undefined) return wrongLength;
    const inner = { ...fields };
    const left = Object.fromEntries(this.caps);
    for (let index = 0; index < records.length; index++) {
      const fault = this.body.check(this.body.copy(records[index] ?? {}, inner)) ?? this.spend(left, inner);
      if (fault !== undefined) return `${this.name}[${index}]: ${fault}`;
    }
    return undefined;
  }

  random(outer: Draw, fields: Fields): void {
    const [first] = this.body.parts;
    const draw = first instanceof Operation ? { ...outer, mix: first.drawMix(outer) } : outer;
    const count = this.length.of(fields);
    // A sum is spent on a few big test cases, or shared out among all of them.
    const shared = this.caps.length > 0 && draw.lengths !== 'max' && draw.rng.chance(0.5);
    this.collect(count, fields, (index, inner, left) => {
      const shares = this.caps.map(([field]) => [field, Math.floor((left[field] ?? 0) / (shared ? count - index : 1))]);
      const own = shares.length === 0 ? draw : { ...draw, budget: { ...draw.budget, ...Object.fromEntries(shares) } };
      this.body.random(own, inner);
      for (let redraws = 0; redraws < REDRAWS && this.body.check(inner) !== undefined; redraws++) {
        this.body.random({ ...own, values: undefined }, inner);
      }
    });
  }

  refit(old: Fields, fields: Fields, refit: Refit): void {
    const before = this.records(old);
    const places = sources(before.length, this.length, fields, refit);
    this.collect(places?.length ?? before.length, fields, (index, inner) => {
      const record = before[places?.[index] ?? index];
      if (record === undefined) this.body.random(refit.draw, inner);
      else this.body.refit(record, inner, refit);
    });
  }

  visit(record: Fields, fields: Fields, visitor: Visitor): void {
    const inner = { ...fields };
    for (const each of this.records(record)) this.body.visit(each, this.body.copy(each, inner), visitor);
  }

  survey(fields: Fields, side: Side, report: LengthReport): void {
    this.body.survey({ ...fields }, side, (column, min, max) => {
      const cap = this.caps.find(([field]) => column.label.endsWith(`${this.name}.${field}`))?.[1] ?? max;
      report(column, min, Math.min(max, cap));
    });
  }

  /** Builds the list, and ends it early, count and all, where a sum runs out. */
  private collect(
    count: number,
    fields: Fields,
    fill: (index: number, inner: Fields, left: Record<string, number>) => void,
  ): void {
    const inner = { ...fields };
    const left = Object.fromEntries(this.caps);
    const records: Fields[] = [];
    while (records.length < count) {
      fill(records.length, inner, left);
      if (this.spend(left, inner) !== undefined) break;
      records.push(this.body.copy(inner, {}));
    }
    if (this.length.field !== undefined) fields[this.length.field] = records.length;
    fields[this.name] = records;
  }

  private spend(left: Record<string, number>, record: Fields): string | undefined {
    for (const [field, cap] of this.caps) {
      const value = record[field];
      const rest = (left[field] ?? 0) - (typeof value === 'string' ? value.length : Number(value));
      if (rest < 0) return `the sum of ${field} over all ${this.name} must be at most ${cap}`;
      left[field] = rest;
    }
    return undefined;
  }

  private records(record: Fields): Fields[] {
    return record[this.name] as Fields[];
  }
}
