import type { Fields } from '../bound.ts';
import type { Reader } from '../reader.ts';
import type { Draw, Refit } from '../refit.ts';
import type { Side } from '../types.ts';
import type { Column, LengthReport, Part, Visitor } from './part.ts';

/** Steps in order: a whole input, or one test case or record of it. */
export class Block implements Part {
  readonly parts: Part[] = [];
  /** The fields that its own steps declare. */
  readonly names: string[] = [];
  /** Whether its text can be of many sizes, as that of a test can and that of a record cannot. */
  hasLengths = false;
  private readonly Entry = plainObjectMaker();

  get columns(): Column[] {
    return this.parts.flatMap((part) => part.columns);
  }

  get blocks(): Part[][] {
    return [this.parts];
  }

  /** Its steps, and all the steps inside those. */
  get everyPart(): Part[] {
    const within = (part: Part): Part[] => [part, ...(part.blocks?.flat().flatMap(within) ?? [])];
    return this.parts.flatMap(within);
  }

  read(reader: Reader, fields: Fields): void {
    for (const part of this.parts) part.read(reader, fields);
  }

  write(record: Fields): string {
    let text = '';
    for (const part of this.parts) text += part.write(record);
    return text;
  }

  check(fields: Fields): string | undefined {
    for (const part of this.parts) {
      const fault = part.check(fields);
      if (fault !== undefined) return fault;
    }
    return undefined;
  }

  random(draw: Draw, fields: Fields): void {
    for (const part of this.parts) part.random(draw, fields);
  }

  refit(old: Fields, fields: Fields, refit: Refit): void {
    for (const part of this.parts) part.refit(old, fields, refit);
  }

  visit(record: Fields, fields: Fields, visitor: Visitor): void {
    for (const part of this.parts) part.visit(record, fields, visitor);
  }

  bytes(fields: Fields): number {
    let total = 0;
    for (const part of this.parts) {
      try {
        total += part.bytes?.(fields) ?? 0;
      } catch {
        // Its length is computed from a list that is not drawn yet.
      }
    }
    return total;
  }

  survey(fields: Fields, side: Side, report: LengthReport): void {
    for (const part of this.parts) {
      try {
        part.survey?.(fields, side, report);
      } catch {
        // A bound that reads a list has no value without an input, and the other lengths still count.
      }
    }
  }

  /** A copy of its own fields. */
  record(from: Fields): Fields {
    return this.copy(from, new this.Entry());
  }

  /** Copies its own fields from one record to another. */
  copy(from: Fields, to: Fields): Fields {
    for (const name of this.names) if (from[name] !== undefined || name in to) to[name] = from[name];
    return to;
  }
}

/** V8 fits the objects of one constructor to their fields, where `{}` has room for four. A list may have millions. */
function plainObjectMaker(): new () => Fields {
  function Entry(): void {}
  Entry.prototype = Object.prototype;
  return Entry as unknown as new () => Fields;
}
