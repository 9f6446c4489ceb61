import type { Fields } from '../bound.ts';
import type { Reader } from '../reader.ts';
import { type Draw, type Refit, sequence } from '../refit.ts';
import type { Side } from '../types.ts';
import type { Line, NamedColumn } from './line.ts';
import type { Column, LengthReport, Part, Visitor } from './part.ts';

/** A line whose first word says which values follow: `1 i x` or `2 l r`, `push x` or `pop`. */
export class Operation implements Part {
  readonly columns: readonly Column[];
  readonly words: readonly string[];
  private readonly word: NamedColumn;
  /** What follows each word. */
  private readonly operands: ReadonlyMap<unknown, Line>;
  private readonly operandNames: string[];

  constructor(word: NamedColumn, operands: ReadonlyMap<string, Line>) {
    const columns = [...operands.values()].flatMap((line) => line.columns);
    this.word = word;
    this.words = [...operands.keys()];
    this.operands = operands;
    this.operandNames = columns.map(({ name }) => name);
    this.columns = [word, ...columns];
  }

  read(reader: Reader, fields: Fields): void {
    const { name, item } = this.word;
    const word = reader.peek(1)?.[0];
    if (word === undefined) reader.fail(`expected ${name}, found nothing`, reader.line + 1);
    const fault = item.domain(fields).fault(word);
    if (fault !== undefined) reader.fail(`${name} ${fault}`, reader.line + 1);
    const line = this.choose(word, fields);
    line.readTokens(reader, reader.values(1 + line.columns.length).slice(1), fields);
  }

  write(record: Fields): string {
    const line = this.lineOf(record);
    return `${record[this.word.name]}${line.columns.length > 0 ? ' ' : ''}${line.write(record)}`;
  }

  check(fields: Fields): string | undefined {
    const { name, item } = this.word;
    const fault = item.domain(fields).fault(fields[name]);
    return fault === undefined ? this.lineOf(fields).check(fields) : `${name} ${fault}`;
  }

  /** For one list. An even mix keeps most structures small, so some lists favour a few words. */
  drawMix({ rng, without, lengths }: Draw): readonly string[] {
    const words = this.words.length > 1 ? this.words.filter((word) => word !== without) : this.words;
    if (lengths === 'max' || rng.chance(0.3)) return words;
    return words.flatMap((word) => sequence(rng.pick([1, 1, 4, 16]), () => word));
  }

  random(draw: Draw, fields: Fields): void {
    this.choose(draw.rng.pick(draw.mix ?? this.words), fields).random(draw, fields);
  }

  refit(old: Fields, fields: Fields, refit: Refit): void {
    this.choose(old[this.word.name], fields).refit(old, fields, refit);
  }

  visit(record: Fields, fields: Fields, visitor: Visitor): void {
    visitor(this.word, this.word.item.domain(fields), record, this.word.name);
    this.lineOf(record).visit(record, fields, visitor);
  }

  survey(fields: Fields, side: Side, report: LengthReport): void {
    for (const line of this.operands.values()) line.survey(fields, side, report);
  }

  /** The records of a list are built in one object, where the operands of the one before must not linger. */
  private choose(word: unknown, fields: Fields): Line {
    fields[this.word.name] = word;
    for (const name of this.operandNames) fields[name] = undefined;
    return this.lineOf(fields);
  }

  private lineOf(record: Fields): Line {
    return this.operands.get(record[this.word.name]) as Line;
  }
}
