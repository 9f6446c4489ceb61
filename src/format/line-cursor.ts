/** One line, taken a few values at a time. */
export class LineCursor {
  taken = 0;
  private readonly text: string;
  private readonly word = /\S+/g;
  private offset = 0;
  /** Where the part that holds values ends, once `rest` has taken the remainder. */
  private valuesEnd: number | undefined;

  constructor(text: string) {
    this.text = text;
  }

  /** Fewer than `count` at the end of the line. */
  take(count: number): string[] {
    const words: string[] = [];
    this.word.lastIndex = this.offset;
    while (words.length < count) {
      const found = this.word.exec(this.text);
      if (found === null) break;
      words.push(found[0]);
      this.offset = this.word.lastIndex;
    }
    this.taken += words.length;
    return words;
  }

  /** Undefined at the end of the line. */
  peek(count: number): string[] | undefined {
    const { offset, taken } = this;
    const words = this.take(count);
    [this.offset, this.taken] = [offset, taken];
    return words.length > 0 ? words : undefined;
  }

  rest(): string {
    const rest = this.text.slice(this.taken > 0 ? this.offset + 1 : 0);
    if (rest !== '') this.valuesEnd = this.offset;
    this.offset = this.text.length;
    return rest;
  }

  spacingFault(): string | undefined {
    return spacingFault(this.text.slice(0, this.valuesEnd));
  }
}

export function spacingFault(line: string): string | undefined {
  if (line.startsWith('\ufeff')) return 'the line starts with a byte order mark';
  if (line.endsWith('\r')) return 'the line ends with a carriage return (CRLF)';
  if (line.startsWith(' ')) return 'the line starts with a space';
  if (line.endsWith(' ')) return 'the line ends with a space';
  return /[^\S ]| {2}/.test(line) ? 'values must be separated by one space' : undefined;
}

export function splitLoosely(line: string): string[] {
  const trimmed = line.trim();
  return trimmed === '' ? [] : trimmed.split(/[^\S ]| {2}/.test(trimmed) ? /\s+/ : ' ');
}
