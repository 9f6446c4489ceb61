import { splitLoosely } from '../line-cursor.ts';
import { quote, type Reader } from '../reader.ts';
import type { Part } from './part.ts';

/** Words that are always the same, or with none an empty line. */
export class FixedText implements Part {
  readonly columns = [];
  private readonly words: readonly string[];

  constructor(text: string) {
    this.words = splitLoosely(text);
  }

  read(reader: Reader): void {
    const [expected, found] = [this.words.join(' '), reader.values(this.words.length).join(' ')];
    if (found !== expected) reader.fail(`expected ${quote(expected)}, found ${quote(found)}`);
  }

  write(): string {
    return `${this.words.join(' ')}\n`;
  }

  check(): undefined {}

  random(): void {}

  refit(): void {}

  visit(): void {}
}
