import { type Bound, type Fields, fieldsReadBy, toLimit } from './bound.ts';
import type { Scene } from './grid/picture.ts';
import { type ArrayOptions, ArrayPart } from './parts/array.ts';
import { Block } from './parts/block.ts';
import type { GraphShape } from './parts/edges.ts';
import { Graph } from './parts/graph.ts';
import { Line } from './parts/line.ts';
import { Matrix, type MatrixOptions } from './parts/matrix.ts';
import { OpenCount } from './parts/open-count.ts';
import { Operation } from './parts/operation.ts';
import type { Column, Part } from './parts/part.ts';
import { Permutation } from './parts/permutation.ts';
import { Repeat } from './parts/repeat.ts';
import { Rule } from './parts/rule.ts';
import type { Length } from './refit.ts';
import type { Rng } from './rng.ts';
import { oneOf } from './values/choice.ts';
import { int } from './values/int.ts';
import type { AnyItem } from './values/item.ts';

type GraphOptions = GraphShape & { readonly weight?: AnyItem };

/** `Description` without its types: turns each call into a step, and rejects names that cannot work. */
export class Builder {
  readonly block = new Block();
  readonly words: string[] = [];
  scene: ((fields: Fields) => Scene) | undefined;
  /** Every field in sight; single values have a column. */
  private readonly known: Map<string, Column | undefined>;
  private readonly prefix: string;

  constructor(outer: ReadonlyMap<string, Column | undefined> = new Map(), prefix = '') {
    this.known = new Map(outer);
    this.prefix = prefix;
  }

  line(items: Record<string, AnyItem>): this {
    this.push(new Line());
    return this.sameLine(items);
  }

  sameLine(items: Record<string, AnyItem>): this {
    const line = this.lastLine();
    for (const [name, item] of Object.entries(items)) {
      const column = { ...this.column(name, item), name };
      this.declare(name, column);
      line.columns.push(column);
    }
    return this;
  }

  count(name: string, item: AnyItem, { until }: { until?: string } = {}): this {
    const column = { ...this.column(name, item), name };
    this.declare(name, column);
    this.push(new OpenCount(column, until));
    return this;
  }

  array(name: string, length: Bound<Fields>, item: AnyItem, options: ArrayOptions = {}): this {
    if (options.sameLine && options.onePerLine) throw new Error(`${name} cannot be both sameLine and onePerLine`);
    if (options.sameLine) this.lastLine().isContinued = true;
    return this.add(name, new ArrayPart(name, this.length(name, length), this.column(name, item), options));
  }

  matrix(name: string, rows: Bound<Fields>, columns: Bound<Fields>, item: AnyItem, options: MatrixOptions = {}): this {
    const [height, width] = [this.length(name, rows), this.length(name, columns)];
    return this.add(name, new Matrix(name, height, width, this.column(name, item), options));
  }

  permutation(name: string, length: Bound<Fields>, { base = 1 }: { base?: number } = {}): this {
    return this.add(name, new Permutation(name, this.prefix + name, this.length(name, length), base));
  }

  records(name: string, count: Bound<Fields>, items: Record<string, AnyItem>): this {
    return this.repeat(name, count, (record) => record.line(items));
  }

  operations(name: string, count: Bound<Fields>, kinds: Record<string, Record<string, AnyItem>>): this {
    return this.repeat(name, count, (record) => record.operation(kinds));
  }

  repeat(
    name: string,
    count: Bound<Fields>,
    describe: (entry: Builder) => unknown,
    { maxSum = {} }: { maxSum?: Record<string, number> } = {},
  ): this {
    const entry = new Builder(this.known, `${this.prefix}${name}.`);
    describe(entry);
    entry.requireNoOpenCount();
    this.words.push(...entry.words);
    const stranger = Object.keys(maxSum).find((field) => !entry.block.names.includes(field));
    if (stranger !== undefined) throw new Error(`maxSum names "${stranger}", which is not a field of ${name}`);
    const last = this.block.parts.at(-1);
    const open = last instanceof OpenCount && last.column.name === count ? last : undefined;
    if (!open) this.requireNoOpenCount();
    this.declare(name, undefined);
    this.block.parts.push(new Repeat(name, this.length(name, count), entry.block, maxSum, open));
    return this;
  }

  tree(name: string, vertices: string, { weight }: GraphOptions = {}): this {
    return this.edges(name, vertices, undefined, { weight, connected: true });
  }

  graph(name: string, vertices: string, edges: Bound<Fields>, options: GraphOptions = {}): this {
    return this.edges(name, vertices, this.length(name, edges), options);
  }

  rule(message: string, holds: (fields: Fields) => boolean, repair?: (draft: Fields, rng: Rng) => void): this {
    this.push(new Rule(message, holds, repair));
    return this;
  }

  picture(scene: (fields: Fields) => Scene): this {
    if (this.prefix !== '') throw new Error('picture() belongs on the outermost description');
    this.scene = scene;
    return this;
  }

  /** Throws if the last step is a `count`, which means nothing without its list. */
  requireNoOpenCount(): void {
    const last = this.block.parts.at(-1);
    if (!(last instanceof OpenCount)) return;
    const { name } = last.column;
    throw new Error(`count('${name}') must be followed by records, operations or repeat with '${name}' as the count`);
  }

  private lastLine(): Line {
    const line = this.block.parts.at(-1);
    if (!(line instanceof Line) || line instanceof OpenCount) throw new Error('sameLine must follow line()');
    return line;
  }

  private operation(kinds: Record<string, Record<string, AnyItem>>): void {
    const [first, ...others] = Object.keys(kinds);
    if (first === undefined) throw new Error(`${this.prefix.slice(0, -1)} has no kinds of operation`);
    const word = { ...this.column('op', oneOf(first, ...others)), name: 'op' };
    this.declare('op', word);
    const operands = new Map<string, Line>();
    for (const [kind, items] of Object.entries(kinds)) {
      // Each kind has names of its own, so that two may both have an `l` and an `r`.
      const { block } = new Builder(this.known, `${this.prefix}${kind}.`).line(items);
      operands.set(kind, block.parts[0] as Line);
      this.block.names.push(...block.names.filter((name) => !this.block.names.includes(name)));
    }
    this.words.push(first, ...others);
    this.push(new Operation(word, operands));
  }

  private edges(name: string, vertices: string, edges: Length | undefined, options: GraphOptions): this {
    this.length(name, vertices);
    const { weight } = options;
    const line = new Line();
    const vertex: AnyItem = { ...int(1, vertices), contracts: true };
    for (const [key, item] of Object.entries({ u: vertex, v: vertex, w: weight })) {
      if (item === undefined) continue;
      const clash = item.needs.find((field) => /^[uvw]$/.test(field));
      if (clash !== undefined) throw new Error(`the edges of ${name} have a field "${clash}" too: rename yours`);
      line.columns.push({ ...this.column(`${name}.${key}`, item), name: key });
    }
    return this.add(name, new Graph({ ...options, name, vertices, edges, line, weight }));
  }

  private add(name: string, part: Part): this {
    this.declare(name, undefined);
    this.push(part);
    return this;
  }

  private push(part: Part): void {
    this.requireNoOpenCount();
    this.block.parts.push(part);
  }

  private declare(name: string, column: Column | undefined): void {
    if (this.known.has(name)) throw new Error(`the field "${name}" is declared twice: give each its own name`);
    this.known.set(name, column);
    this.block.names.push(name);
  }

  private column(name: string, item: AnyItem): Column {
    for (const field of item.needs) this.require(name, field);
    if (item.length !== undefined) this.markLengths(fieldsReadBy(item.length));
    return { label: this.prefix + name, item, isLength: false };
  }

  private length(name: string, bound: Bound<Fields>): Length {
    const limit = toLimit(bound);
    if (limit.field !== undefined) this.require(name, limit.field);
    return { ...limit, axes: this.markLengths(fieldsReadBy(limit)) };
  }

  private markLengths(fields: string[]): string[] {
    return fields.filter((field) => {
      const column = this.known.get(field);
      // Only int() and its kin parse "1" to the number 1 and print it back unchanged.
      if (column?.item.parse('1', true) !== 1 || column.item.print(1) !== '1') return false;
      column.isLength = true;
      return true;
    });
  }

  private require(name: string, field: string): void {
    if (this.known.get(field) !== undefined) return;
    throw new Error(`${this.prefix}${name} refers to "${field}", which is not a single value declared before it`);
  }
}
