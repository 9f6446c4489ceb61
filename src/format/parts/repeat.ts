import { type Fields, PLACE } from '../bound.ts';
import type { Reader } from '../reader.ts';
import { type Draw, type Length, type Refit, sequence, sources, spell } from '../refit.ts';
import type { Side } from '../types.ts';
import { comparing, orderFault } from '../values/order.ts';
import type { Block } from './block.ts';
import { drawEntries, type Fill } from './draw-entries.ts';
import type { OpenCount } from './open-count.ts';
import { type Column, fewestOf, type LengthReport, lengthFault, type Part, type Visitor } from './part.ts';
import { type Across, Tally } from './tally.ts';

export interface RepeatSpec {
  readonly name: string;
  readonly length: Length;
  /** The field that is its length, if one is. */
  readonly counter: Column | undefined;
  readonly body: Block;
  readonly across: Across;
  /** Set if the text does not say how long the list is. */
  readonly open: OpenCount | undefined;
}

/** A list of records or test cases. Each sees the fields around the list as well as its own. */
export class Repeat implements Part {
  readonly spec: RepeatSpec;
  readonly columns: readonly Column[];

  constructor(spec: RepeatSpec) {
    this.spec = spec;
    this.columns = spec.body.columns;
  }

  get blocks(): Part[][] {
    return [this.spec.body.parts];
  }

  read(reader: Reader, fields: Fields): void {
    const { name, length, body, across, open } = this.spec;
    const inner = { ...fields, [PLACE]: 0 };
    const tally = new Tally(name, across, fields);
    const readEntry = (): Fields => {
      const firstLine = reader.line + 1;
      inner[PLACE]++;
      body.read(reader, inner);
      const fault = tally.add(inner);
      if (fault !== undefined) reader.fail(fault, Math.min(firstLine, reader.line));
      return body.record(inner);
    };
    fields[name] = open?.readList(reader, fields, readEntry) ?? sequence(length.of(fields), readEntry);
    const fault = this.orderFault(this.records(fields));
    if (fault !== undefined) reader.fail(fault);
  }

  write(record: Fields): string {
    const { body, open } = this.spec;
    const records = this.records(record);
    return spell(records.length, (index) => body.write(records[index] as Fields)) + (open?.closing ?? '');
  }

  check(fields: Fields): string | undefined {
    const { name, length, body, across } = this.spec;
    const records = this.records(fields);
    const wrongLength = lengthFault(name, records, length.of(fields), 'entries');
    if (wrongLength !== undefined) return wrongLength;
    const inner = { ...fields };
    const tally = new Tally(name, across, fields);
    for (let index = 0; index < records.length; index++) {
      inner[PLACE] = index + 1;
      const fault = body.check(body.copy(records[index] ?? {}, inner)) ?? tally.add(inner);
      if (fault !== undefined) return `${name}[${index}]: ${fault}`;
    }
    return this.orderFault(records);
  }

  random(draw: Draw, fields: Fields): void {
    const { length, counter, body, across } = this.spec;
    const count = length.of(fields);
    const fill = drawEntries({ body, across, count, fewest: fewestOf(counter, count, fields) }, draw, fields);
    this.collect(count, fields, fill, draw.budget);
  }

  refit(old: Fields, fields: Fields, refit: Refit): void {
    const { length, body } = this.spec;
    const before = this.records(old) ?? [];
    const places = sources(before.length, length, fields, refit);
    this.collect(places?.length ?? before.length, fields, (index, inner, tally) => {
      const record = before[places?.[index] ?? index];
      if (record !== undefined) body.refit(record, inner, refit);
      if (record === undefined || (refit.refill && tally.repeated(inner))) body.random(refit.draw, inner);
    });
  }

  visit(record: Fields, fields: Fields, visitor: Visitor): void {
    if (visitor.wants && !this.columns.some(visitor.wants)) return;
    const { body } = this.spec;
    const inner = { ...fields, [PLACE]: 0 };
    for (const each of this.records(record)) {
      inner[PLACE]++;
      body.visit(each, body.copy(each, inner), visitor);
    }
  }

  bytes(fields: Fields): number {
    const count = this.spec.length.of(fields) || 1;
    return count * this.spec.body.bytes({ ...fields, [PLACE]: Math.ceil(count / 2) });
  }

  survey(fields: Fields, side: Side, report: LengthReport): void {
    const { name, length, body, across } = this.spec;
    body.survey({ ...fields, [PLACE]: side === 'min' ? 1 : length.of(fields) }, side, (column, min, max) => {
      const cap = across.caps.find(({ field }) => column.label.endsWith(`${name}.${field}`));
      report(column, min, Math.min(max, cap?.most(fields) ?? max));
    });
  }

  /** Builds the list, and ends it early, count and all, where a sum runs out. */
  private collect(count: number, fields: Fields, fill: Fill, budget?: Draw['budget']): void {
    const { name, length, body, across } = this.spec;
    const inner = { ...fields };
    const tally = new Tally(name, across, fields, budget);
    const records: Fields[] = [];
    while (records.length < count) {
      inner[PLACE] = records.length + 1;
      fill(records.length, inner, tally);
      if (tally.add(inner) !== undefined) break;
      records.push(body.record(inner));
    }
    if (across.sorted !== undefined) {
      const [{ field }, compare] = [across.sorted, comparing(across.sorted)];
      records.sort((one, other) => compare(one[field], other[field]));
    }
    if (length.field !== undefined) fields[length.field] = records.length;
    fields[name] = records;
  }

  private orderFault(records: readonly Fields[]): string | undefined {
    const { sorted } = this.spec.across;
    if (sorted === undefined) return undefined;
    const values = records.map((record) => record[sorted.field]);
    return orderFault(sorted.field, values, { ...sorted, sorted: true })?.message;
  }

  private records(record: Fields): Fields[] {
    return record[this.spec.name] as Fields[];
  }
}
