import type { Fields } from '../bound.ts';
import type { Reader } from '../reader.ts';
import { type Draw, type Refit, sequence } from '../refit.ts';
import type { Side } from '../types.ts';
import type { Block } from './block.ts';
import type { NamedColumn } from './line.ts';
import type { Column, LengthReport, Part, Visitor } from './part.ts';
import { joinLines } from './shared-line.ts';

/** A line whose first word says which values follow: `1 i x` or `2 l r`, `push x` or `pop`. */
export class Operation implements Part {
  readonly columns: readonly Column[];
  readonly words: readonly string[];
  readonly word: NamedColumn;
  readonly lines: readonly Block[];
  /** What follows each word. */
  private readonly operands: ReadonlyMap<unknown, Block>;
  private readonly operandNames: string[];

  constructor(word: NamedColumn, operands: ReadonlyMap<string, Block>) {
    const lines = [...operands.values()];
    this.word = word;
    this.lines = lines;
    this.words = [...operands.keys()].filter((each) => word.item.domain({}).fault(each) === undefined);
    this.operands = operands;
    this.operandNames = lines.flatMap(({ names }) => names);
    this.columns = [word, ...lines.flatMap(({ columns }) => columns)];
  }

  get blocks(): Part[][] {
    return this.lines.map(({ parts }) => parts);
  }

  read(reader: Reader, fields: Fields): void {
    const { name, item } = this.word;
    const word = reader.peek(1)?.[0];
    if (word === undefined) reader.fail(`expected ${name}, found nothing`, reader.line + 1);
    const fault = item.domain(fields).fault(word);
    if (fault !== undefined) reader.fail(`${name} ${fault}`, reader.line + 1);
    reader.shareLine(() => {
      reader.values(1);
      this.choose(word, fields).read(reader, fields);
    });
  }

  write(record: Fields): string {
    return joinLines([`${record[this.word.name]}\n`, ...this.lineOf(record).parts.map((part) => part.write(record))]);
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
    const word = draw.feed?.(this.word.label, fields) ?? draw.rng.pick(draw.mix ?? this.words);
    this.choose(word, fields).random(draw, fields);
  }

  refit(old: Fields, fields: Fields, refit: Refit): void {
    this.choose(this.word.item.domain(fields).clamp(old[this.word.name]), fields).refit(old, fields, refit);
  }

  visit(record: Fields, fields: Fields, visitor: Visitor): void {
    visitor(this.word, this.word.item.domain(fields), record, this.word.name);
    this.lineOf(record).visit(record, fields, visitor);
  }

  bytes(fields: Fields): number {
    return 2 + Math.max(...this.lines.map((line) => line.bytes(fields)));
  }

  survey(fields: Fields, side: Side, report: LengthReport): void {
    for (const line of this.operands.values()) line.survey(fields, side, report);
  }

  /** The records of a list are built in one object, where the operands of the one before must not linger. */
  private choose(word: unknown, fields: Fields): Block {
    fields[this.word.name] = word;
    for (const name of this.operandNames) fields[name] = undefined;
    return this.lineOf(fields);
  }

  private lineOf(record: Fields): Block {
    return this.operands.get(record[this.word.name]) as Block;
  }
}
