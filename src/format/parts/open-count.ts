import type { Fields } from '../bound.ts';
import type { Reader } from '../reader.ts';
import type { Block } from './block.ts';
import { Line, type NamedColumn } from './line.ts';
import { Rule } from './rule.ts';

/** A length that the text leaves out. The list that follows runs to a closing line, or to the end of the input. */
export class OpenCount extends Line {
  readonly column: NamedColumn;
  /** The closing line with its newline, or nothing. */
  readonly closing: string;
  private readonly words: readonly string[];

  constructor(column: NamedColumn, until: string | undefined) {
    super();
    this.column = column;
    this.columns.push(column);
    this.words = until?.split(/\s+/).filter(Boolean) ?? [];
    if (until !== undefined && this.words.length === 0) throw new Error('until must be a line with a value on it');
    this.closing = until === undefined ? '' : `${this.words.join(' ')}\n`;
  }

  override read(): void {}

  override write(): string {
    return '';
  }

  /** Reads entries up to the closing line, and sets the count. */
  readList(reader: Reader, fields: Fields, readEntry: () => Fields): Fields[] {
    const entries: Fields[] = [];
    while (!this.isAtEnd(reader)) entries.push(readEntry());
    if (this.closing !== '') reader.values(this.words.length);
    fields[this.column.name] = entries.length;
    const fault = this.check(fields);
    if (fault !== undefined) reader.fail(`the number of entries ${fault}`);
    return entries;
  }

  /** An entry that began with the closing line would end the list early. */
  guard(entry: Block, sharesLine: boolean): void {
    const [first] = entry.parts;
    if (first === undefined) throw new Error(`the list that ${this.column.name} counts has no fields`);
    if (this.closing === '') return;
    const message = `an entry must not begin with the closing line ${this.closing.trim()}`;
    const holds = (fields: Fields): boolean => {
      const text = `${first.write(fields)}\n`;
      return !text.startsWith(this.closing) && !(sharesLine && text.startsWith(`${this.words.join(' ')} `));
    };
    entry.parts.push(new Rule(message, holds, undefined));
  }

  private isAtEnd(reader: Reader): boolean {
    if (this.closing === '') return reader.peek(1) === undefined;
    if (reader.peek(1) === undefined)
      reader.fail(`the closing line ${this.closing.trim()} is missing`, reader.line + 1);
    return `${reader.peek(this.words.length)?.join(' ')}\n` === this.closing;
  }
}
