export interface Method {
  /** Such as `java/util/List`. */
  owner: string;
  name: string;
  /** Such as `(ILjava/lang/Object;)V`. */
  descriptor: string;
}

const TAGS = { text: 1, long: 5, double: 6, class: 7, method: 10, nameAndType: 12 };
const ENTRY_BYTES: Record<number, number> = { 5: 9, 6: 9, 7: 3, 8: 3, 15: 4, 16: 3, 19: 3, 20: 3 };
const FIRST_ENTRY = 10;

/** A class file's constant pool, which can be read and added to. */
export class Constants {
  /** Where the rest of the class file begins. */
  readonly end: number;
  readonly #file: Buffer;
  readonly #offsets: number[] = [0];
  readonly #added: Buffer[] = [];
  readonly #methods = new Map<string, number>();

  constructor(file: Buffer) {
    this.#file = file;
    let at = FIRST_ENTRY;
    while (this.#offsets.length < file.readUInt16BE(8)) {
      const tag = file.readUInt8(at);
      this.#offsets.push(...(tag === TAGS.long || tag === TAGS.double ? [at, at] : [at]));
      at += tag === TAGS.text ? 3 + file.readUInt16BE(at + 1) : (ENTRY_BYTES[tag] ?? 5);
    }
    this.end = at;
  }

  text(index: number): string {
    const at = (this.#offsets[index] ?? 0) + 3;
    return this.#file.toString('latin1', at, at + this.#field(index, 0));
  }

  method(index: number): Method {
    const nameAndType = this.#field(index, 1);
    return {
      owner: this.text(this.#field(this.#field(index, 0), 0)),
      name: this.text(this.#field(nameAndType, 0)),
      descriptor: this.text(this.#field(nameAndType, 1)),
    };
  }

  addMethod({ owner, name, descriptor }: Method): number {
    const key = `${owner}.${name}${descriptor}`;
    const text = (value: string): number => this.#add(TAGS.text, words(value.length), Buffer.from(value));
    const index =
      this.#methods.get(key) ??
      this.#add(
        TAGS.method,
        words(
          this.#add(TAGS.class, words(text(owner))),
          this.#add(TAGS.nameAndType, words(text(name), text(descriptor))),
        ),
      );
    this.#methods.set(key, index);
    return index;
  }

  /** The class file up to `end`, with what was added. */
  bytes(): Buffer {
    const count = words(this.#offsets.length + this.#added.length);
    return Buffer.concat([
      this.#file.subarray(0, 8),
      count,
      this.#file.subarray(FIRST_ENTRY, this.end),
      ...this.#added,
    ]);
  }

  #field(index: number, place: number): number {
    return this.#file.readUInt16BE((this.#offsets[index] ?? 0) + 1 + 2 * place);
  }

  #add(tag: number, ...parts: Buffer[]): number {
    return this.#offsets.length + this.#added.push(Buffer.concat([Buffer.of(tag), ...parts])) - 1;
  }
}

/** Throws a RangeError if a value does not fit in 16 bits. */
export function words(...values: number[]): Buffer {
  const bytes = Buffer.alloc(2 * values.length);
  for (const [index, value] of values.entries()) bytes.writeUInt16BE(value, 2 * index);
  return bytes;
}

export function doubleWords(...values: number[]): Buffer {
  const bytes = Buffer.alloc(4 * values.length);
  for (const [index, value] of values.entries()) bytes.writeInt32BE(value, 4 * index);
  return bytes;
}
