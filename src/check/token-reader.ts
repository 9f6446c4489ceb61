import { type Content, chunksOf } from '../base/content.ts';

/** A longer token is read in pieces, so that memory stays bounded. */
const PIECE_BYTES = 4096;
const LINE_FEED = 10;

/** Streams the tokens of an output, with where each stands and what white space came before it. */
export class TokenReader {
  /** The current token, or piece of one, is `buffer[start..end)`; it is empty at the end of the output. */
  buffer: Buffer = Buffer.alloc(0);
  start = 0;
  end = 0;
  /** Whether this piece continues the last one, and whether it is a whole token. */
  continues = false;
  isWhole = false;
  line = 1;
  /** Counted from 1 within the line. */
  token = 0;
  /** Digests of the white space before the token: all of it, and the part on the token's own line. */
  gap = 0;
  indent = 0;
  readonly #chunks: Generator<Buffer, void>;
  #exhausted = false;

  constructor(content: Content) {
    this.#chunks = chunksOf(content);
    if (Buffer.isBuffer(content)) {
      this.buffer = content;
      this.#exhausted = true;
    }
  }

  /** False at the end of the output. */
  next(): boolean {
    const hadToken = this.end > this.start;
    this.#skipSpace();
    if (!this.#exhausted && this.buffer.length - this.end < PIECE_BYTES) this.#refill();
    const { buffer } = this;
    const limit = Math.min(buffer.length, this.end + PIECE_BYTES);
    let at = this.end;
    this.start = at;
    while (at < limit && !isSpace(buffer[at] as number)) at++;
    this.end = at;
    this.continues = hadToken && this.gap === 0 && at > this.start;
    this.isWhole = !this.continues && at - this.start < PIECE_BYTES;
    if (!this.continues) this.token++;
    return at > this.start;
  }

  text(): string {
    return this.buffer.toString('utf8', this.start, this.end);
  }

  bytes(): Buffer {
    return this.buffer.subarray(this.start, this.end);
  }

  close(): void {
    this.#chunks.return();
  }

  #skipSpace(): void {
    this.gap = 0;
    this.indent = 0;
    for (;;) {
      if (this.end === this.buffer.length && !this.#refill()) return;
      const byte = this.buffer[this.end] as number;
      if (!isSpace(byte)) return;
      this.end++;
      this.gap = digest(this.gap, byte);
      this.indent = byte === LINE_FEED ? 0 : digest(this.indent, byte);
      if (byte === LINE_FEED) {
        this.line++;
        this.token = 0;
      }
    }
  }

  /** Keeps the unread bytes and appends enough for a whole piece; false if nothing is left to read. */
  #refill(): boolean {
    while (!this.#exhausted && this.buffer.length - this.end < PIECE_BYTES) {
      const unread = Buffer.from(this.buffer.subarray(this.end));
      const { done, value } = this.#chunks.next();
      this.#exhausted = done === true;
      this.buffer = done ? unread : Buffer.concat([unread, value]);
      this.end = 0;
    }
    return this.end < this.buffer.length;
  }
}

function isSpace(byte: number): boolean {
  return byte === 32 || (byte <= 13 && byte >= 9);
}

/** Never 0, which stands for no white space. */
function digest(sofar: number, byte: number): number {
  return (Math.imul(sofar, 33) + byte) & 0x3fffffff || 1;
}
