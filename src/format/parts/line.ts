import type { Fields } from '../bound.ts';
import type { Reader } from '../reader.ts';
import { type Draw, type Refit, totalCut } from '../refit.ts';
import type { Side } from '../types.ts';
import { IntDomain } from '../values/int.ts';
import { asWord } from '../values/item.ts';
import { drawLength, drawValue, pinned } from '../values/sample.ts';
import {
  bytesOf,
  type Column,
  type LengthReport,
  type Part,
  readToken,
  readValue,
  refitValue,
  standIn,
  surveyStrings,
  type Visitor,
} from './part.ts';

export interface NamedColumn extends Column {
  readonly name: string;
}

/** Single values that share a line. */
export class Line implements Part {
  readonly columns: NamedColumn[] = [];

  append(column: NamedColumn): void {
    this.keepLastToWord();
    this.columns.push(column);
  }

  /** Something follows it on its line, so its last value cannot take the rest. */
  keepLastToWord(): void {
    const last = this.columns.at(-1);
    if (last !== undefined) last.item = asWord(last.name, last.item);
  }

  read(reader: Reader, fields: Fields): void {
    const last = this.columns.at(-1);
    if (!last?.item.restOfLine) {
      this.readWords(reader, this.columns, fields);
      return;
    }
    reader.shareLine(() => {
      this.readWords(reader, this.columns.slice(0, -1), fields);
      const { name, item } = last;
      const domain = item.domain(fields);
      fields[name] = readValue(reader, readToken(reader, item, domain), name, item, domain);
    });
  }

  write(record: Fields): string {
    let text = '';
    for (const { name, item } of this.columns) {
      const token = item.print(record[name]);
      text += text === '' || token === '' ? token : ` ${token}`;
    }
    return `${text}\n`;
  }

  check(fields: Fields): string | undefined {
    for (const { name, item } of this.columns) {
      const fault = item.domain(fields).fault(fields[name]);
      if (fault !== undefined) return `${name} ${fault}`;
    }
    return undefined;
  }

  random(draw: Draw, fields: Fields): void {
    for (const column of this.columns) fields[column.name] = drawField(column, pinned(draw, column.label), fields);
  }

  refit(old: Fields, fields: Fields, refit: Refit): void {
    for (const { name, item, isLength } of this.columns) {
      const domain = item.domain(fields);
      // An operation that became another may lack the value, or have another kind of value by that name.
      let value = typeof old[name] === typeof domain.simplest ? old[name] : domain.simplest;
      if (isLength && refit.cuts.length > 0) {
        const cuts = refit.cuts.filter((cut) => cut.holder === old && cut.axis === name);
        refit.active[name] = cuts.length > 0 ? cuts : undefined;
        value = (value as number) - totalCut(cuts);
      }
      fields[name] = refitValue(value, item, domain, fields, refit);
    }
  }

  visit(record: Fields, fields: Fields, visitor: Visitor): void {
    for (const column of this.columns) visitor(column, column.item.domain(fields), record, column.name);
  }

  bytes(fields: Fields): number {
    let total = 0;
    for (const column of this.columns) total += bytesOf(column, fields);
    return total;
  }

  survey(fields: Fields, side: Side, report: LengthReport): void {
    for (const column of this.columns) {
      const domain = column.item.domain(fields);
      const { ints } = domain;
      fields[column.name] = ints === undefined ? standIn(domain, side) : domain.clamp(ints[side]);
      if (column.isLength && ints !== undefined) {
        report(column, domain.clamp(ints.min) as number, domain.clamp(ints.max) as number);
      }
      surveyStrings(column, fields, report);
    }
  }

  private readWords(reader: Reader, columns: readonly NamedColumn[], fields: Fields): void {
    const tokens = columns.length > 0 ? reader.values(columns.length) : [];
    columns.forEach(({ name, item }, index) => {
      fields[name] = readValue(reader, tokens[index] as string, name, item, item.domain(fields));
    });
  }
}

function drawField(column: NamedColumn, draw: Draw, fields: Fields): unknown {
  const domain = column.item.domain(fields);
  const { ints } = domain;
  const budget = draw.budget?.[column.name];
  const max = ints && Math.max(ints.min, Math.min(ints.max, budget ?? ints.max));
  if (column.isLength && ints !== undefined && max !== undefined) {
    return domain.clamp(withinRoom(column, drawLength(ints.min, max, draw), ints.min, draw, fields));
  }
  if (budget === undefined) {
    const given = draw.feed?.(column.label, fields);
    return given === undefined ? drawValue(domain, draw) : domain.clamp(given);
  }
  if (ints !== undefined && max !== undefined) return domain.clamp(drawValue(new IntDomain(ints.min, max), draw));
  return drawValue(domain, { ...draw, maxSize: Math.min(draw.maxSize, budget) });
}

/** Lowers a length until the lists that it sizes fit in the room that is left. */
function withinRoom({ name, block }: NamedColumn, drawn: number, min: number, { room }: Draw, fields: Fields): number {
  if (room === undefined || block?.bytes === undefined) return drawn;
  if (room.bytes <= 0 || drawn === min) return min;
  for (let length = drawn; length > min; length = Math.floor(length * 0.9)) {
    fields[name] = length;
    if (block.bytes(fields) <= room.bytes) return length;
  }
  return min;
}
