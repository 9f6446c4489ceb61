import type { Fields } from '../bound.ts';
import type { Reader } from '../reader.ts';
import { type Draw, type Refit, totalCut } from '../refit.ts';
import type { Side } from '../types.ts';
import { IntDomain } from '../values/int.ts';
import { drawLength, drawValue } from '../values/sample.ts';
import {
  type Column,
  type LengthReport,
  type Part,
  readValue,
  refitValue,
  surveyStrings,
  type Visitor,
} from './part.ts';

export interface NamedColumn extends Column {
  readonly name: string;
}

/** Single values that share a line. */
export class Line implements Part {
  readonly columns: NamedColumn[] = [];
  /** Set once an array takes the rest of the line. */
  isContinued = false;

  read(reader: Reader, fields: Fields): void {
    const count = this.columns.length;
    this.readTokens(reader, this.isContinued ? reader.leadingValues(count) : reader.values(count), fields);
  }

  readTokens(reader: Reader, tokens: readonly string[], fields: Fields): void {
    this.columns.forEach(({ name, item }, index) => {
      fields[name] = readValue(reader, tokens[index] as string, name, item, item.domain(fields));
    });
  }

  write(record: Fields): string {
    let text = '';
    for (const { name, item } of this.columns) text += (text === '' ? '' : ' ') + item.print(record[name]);
    return this.isContinued ? text : `${text}\n`;
  }

  check(fields: Fields): string | undefined {
    for (const { name, item } of this.columns) {
      const fault = item.domain(fields).fault(fields[name]);
      if (fault !== undefined) return `${name} ${fault}`;
    }
    return undefined;
  }

  random(draw: Draw, fields: Fields): void {
    for (const { name, item, isLength } of this.columns) {
      const domain = item.domain(fields);
      const budget = draw.budget?.[name];
      if (budget === undefined) {
        const asLength = isLength && domain instanceof IntDomain;
        fields[name] = asLength ? drawLength(domain.min, domain.max, draw) : drawValue(domain, draw);
      } else if (domain instanceof IntDomain) {
        const max = Math.max(domain.min, Math.min(domain.max, budget));
        fields[name] = isLength ? drawLength(domain.min, max, draw) : drawValue(new IntDomain(domain.min, max), draw);
      } else {
        fields[name] = drawValue(domain, { ...draw, maxSize: Math.min(draw.maxSize, budget) });
      }
    }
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

  survey(fields: Fields, side: Side, report: LengthReport): void {
    for (const column of this.columns) {
      const domain = column.item.domain(fields);
      fields[column.name] = domain instanceof IntDomain ? domain[side] : domain.simplest;
      if (column.isLength && domain instanceof IntDomain) report(column, domain.min, domain.max);
      surveyStrings(column, fields, report);
    }
  }
}
