import { FormatError } from './types.ts';

/** `strict` wants the exact layout, `lines` forgives spacing and blank lines, `tokens` forgives line breaks too. */
export type Layout = 'strict' | 'lines' | 'tokens';

/** Hands out a text line by line, and knows which line an error belongs to. */
export class Reader {
  readonly strict: boolean;
  /** The 1-based number of the line last read. */
  line = 0;
  private readonly text: string;
  private readonly layout: Layout;
  private offset = 0;
  private pending: string[] = [];
  private taken = 0;
  /** What `leadingValues` left of its line. */
  private rest: string[] | undefined;

  constructor(text: string, layout: Layout) {
    this.text = text;
    this.layout = layout;
    this.strict = layout === 'strict';
  }

  /** The next line, which must hold `count` values. */
  values(count: number): string[] {
    if (count === 0 && !this.strict && this.rest === undefined) return [];
    const found = this.rest ?? this.next(count);
    this.rest = undefined;
    if (found === undefined) this.fail(`expected ${plural(count, 'value')}, found the end of the input`, this.line + 1);
    if (found.length !== count) this.fail(`expected ${plural(count, 'value')}, found ${found.length}`);
    return found;
  }

  /** The first `count` values of the next line, whose rest goes to the next call of `values`. */
  leadingValues(count: number): string[] {
    if (this.layout === 'tokens') return this.values(count);
    const line = this.values(Math.max(count, this.peek(count)?.length ?? 0));
    this.rest = line.slice(count);
    return line.slice(0, count);
  }

  /** The next line, which must hold `count` characters with nothing between them. */
  characters(count: number): string {
    if (count === 0 && !this.strict) return '';
    const expected = `expected ${plural(count, 'character')}`;
    const found = this.next(1);
    if (found === undefined) this.fail(`${expected}, found the end of the input`, this.line + 1);
    if (found.length > 1) this.fail(`${expected} with no spaces between them`);
    const [word = ''] = found;
    if (word.length !== count) this.fail(`${expected}, found ${word.length}`);
    return word;
  }

  /** The next line, or with no regard for lines the next `count` values, left to be read. Undefined at the end. */
  peek(count: number): string[] | undefined {
    const { line, offset, pending, taken } = this;
    const found = this.next(count);
    [this.line, this.offset, this.pending, this.taken] = [line, offset, pending, taken];
    return found;
  }

  end(): void {
    const extra = this.taken < this.pending.length ? this.pending.slice(this.taken) : this.nextLine();
    if (extra !== undefined) {
      this.fail(`expected the end of the input, found ${extra[0] === undefined ? 'an empty line' : quote(extra[0])}`);
    }
    if (this.strict && this.text !== '' && !this.text.endsWith('\n'))
      this.fail('the last line does not end with a newline');
  }

  fail(message: string, line: number = this.line): never {
    throw new FormatError(message, Math.max(1, line));
  }

  private next(count: number): string[] | undefined {
    return this.layout === 'tokens' ? this.nextTokens(count) : this.nextLine();
  }

  private nextTokens(count: number): string[] | undefined {
    const tokens: string[] = [];
    while (tokens.length < count) {
      if (this.taken === this.pending.length) {
        const next = this.nextLine();
        if (next === undefined) return undefined;
        this.pending = next;
        this.taken = 0;
      }
      tokens.push(this.pending[this.taken++] as string);
    }
    return tokens;
  }

  private nextLine(): string[] | undefined {
    while (this.offset < this.text.length) {
      const newline = this.text.indexOf('\n', this.offset);
      const end = newline < 0 ? this.text.length : newline;
      const line = this.text.slice(this.offset, end);
      this.offset = end + 1;
      this.line++;
      if (this.strict) return this.splitStrictly(line);
      const trimmed = line.trim();
      if (trimmed !== '') return trimmed.split(/[^\S ]| {2}/.test(trimmed) ? /\s+/ : ' ');
    }
    return undefined;
  }

  private splitStrictly(line: string): string[] {
    if (line.startsWith('\ufeff')) this.fail('the line starts with a byte order mark');
    if (line.endsWith('\r')) this.fail('the line ends with a carriage return (CRLF)');
    if (line.startsWith(' ')) this.fail('the line starts with a space');
    if (line.endsWith(' ')) this.fail('the line ends with a space');
    if (/[^\S ]| {2}/.test(line)) this.fail('values must be separated by one space');
    return line === '' ? [] : line.split(' ');
  }
}

/** Short and printable, whatever bytes the text holds. */
export function quote(text: string): string {
  const shown = text
    .slice(0, 24)
    .replace(/[^ -~]/g, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`);
  return `"${shown}${text.length > 24 ? '...' : ''}"`;
}

export function plural(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}
