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

  read(reader: Reader, fields: Fields): void {
    const tokens = reader.values(this.columns.length);
    this.columns.forEach(({ name, item }, index) => {
      fields[name] = readValue(reader, tokens[index] as string, name, item, item.domain(fields));
    });
  }

  write(record: Fields): string {
    let text = '';
    for (const { name, item } of this.columns) text += (text === '' ? '' : ' ') + item.print(record[name]);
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
      let value = old[name];
      if (isLength && refit.cuts.length > 0) {
        const cuts = refit.cuts.filter((cut) => cut.holder === old && cut.axis === name);
        refit.active[name] = cuts.length > 0 ? cuts : undefined;
        value = (value as number) - totalCut(cuts);
      }
      fields[name] = refitValue(value, item, item.domain(fields), fields, refit);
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
