import { plural } from '../base/units.ts';
import { LineCursor, spacingFault, splitLoosely } from './line-cursor.ts';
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
  /** Set while several steps read from one line, which is fetched when the first of them wants a value. */
  private shared: { line?: LineCursor } | undefined;

  constructor(text: string, layout: Layout) {
    this.text = text;
    this.layout = layout;
    this.strict = layout === 'strict';
  }

  /** The next line, which must hold `count` values; within `shareLine`, the next `count` values of that line. */
  values(count: number): string[] {
    if (count === 0 && (!this.strict || this.shared)) return [];
    const before = this.shared?.line?.taken ?? 0;
    const found = this.next(count);
    if (found === undefined) this.fail(`expected ${plural(count, 'value')}, found the end of the input`, this.line + 1);
    if (found.length !== count)
      this.fail(`expected ${plural(before + count, 'value')}, found ${before + found.length}`);
    return found;
  }

  /** Whatever `read` asks for comes from one line, and must be all of it. */
  shareLine(read: () => void): void {
    if (this.shared !== undefined || this.layout === 'tokens') {
      read();
      return;
    }
    this.shared = {};
    if (this.strict && this.cursor(true) === undefined) {
      this.fail('expected a line, found the end of the input', this.line + 1);
    }
    read();
    const { line } = this.shared;
    this.shared = undefined;
    if (line === undefined) return;
    const { taken } = line;
    const extra = line.take(Number.POSITIVE_INFINITY).length;
    const fault = this.strict ? line.spacingFault() : undefined;
    if (fault !== undefined) this.fail(fault);
    if (extra > 0) this.fail(`expected ${plural(taken, 'value')}, found ${taken + extra}`);
  }

  /** Within `shareLine`, what is left of the line, spaces and all. */
  restOfLine(mayBeEmpty: boolean): string {
    if (this.layout !== 'tokens') return this.cursor(mayBeEmpty)?.rest() ?? '';
    const words = this.taken < this.pending.length ? this.pending.slice(this.taken) : this.nextLine();
    this.taken = this.pending.length;
    return words?.join(' ') ?? '';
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
    if (this.shared !== undefined) return this.cursor(false)?.peek(count);
    const { line, offset, pending, taken } = this;
    const text = this.layout === 'tokens' ? undefined : this.nextText(this.strict);
    const found = this.layout === 'tokens' ? this.nextTokens(count) : text === undefined ? text : splitLoosely(text);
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
    if (this.shared !== undefined) return this.cursor(false)?.take(count);
    return this.layout === 'tokens' ? this.nextTokens(count) : this.nextLine();
  }

  private cursor(keepBlank: boolean): LineCursor | undefined {
    if (this.shared === undefined || this.shared.line !== undefined) return this.shared?.line;
    const text = this.nextText(keepBlank);
    if (text !== undefined) this.shared.line = new LineCursor(this.strict ? text : text.replace(/^\ufeff|\r$/g, ''));
    return this.shared.line;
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
    const text = this.nextText(this.strict);
    if (text === undefined) return undefined;
    if (!this.strict) return splitLoosely(text);
    const fault = spacingFault(text);
    if (fault !== undefined) this.fail(fault);
    return text === '' ? [] : text.split(' ');
  }

  private nextText(keepBlank: boolean): string | undefined {
    while (this.offset < this.text.length) {
      const newline = this.text.indexOf('\n', this.offset);
      const end = newline < 0 ? this.text.length : newline;
      const line = this.text.slice(this.offset, end);
      this.offset = end + 1;
      this.line++;
      if (keepBlank || line.trim() !== '') return line;
    }
    return undefined;
  }
}

/** Short and printable, whatever bytes the text holds. */
export function quote(text: string): string {
  const shown = text
    .slice(0, 24)
    .replace(/[^ -~]/g, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`);
  return `"${shown}${text.length > 24 ? '...' : ''}"`;
}
