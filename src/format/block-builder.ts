import type { Fields } from './bound.ts';
import type { Scene } from './grid/picture.ts';
import { type ArrayOptions, ArrayPart } from './parts/array.ts';
import { Block } from './parts/block.ts';
import type { GraphShape } from './parts/edges.ts';
import { FixedText } from './parts/fixed-text.ts';
import { Graph } from './parts/graph.ts';
import { Line } from './parts/line.ts';
import { Matrix, type MatrixOptions } from './parts/matrix.ts';
import { OpenCount } from './parts/open-count.ts';
import { Operation } from './parts/operation.ts';
import { Parents, type ParentsOptions } from './parts/parents.ts';
import type { Part } from './parts/part.ts';
import { Permutation, placeIn } from './parts/permutation.ts';
import { Repeat } from './parts/repeat.ts';
import { Rule } from './parts/rule.ts';
import { SharedLine, shareOneLine } from './parts/shared-line.ts';
import { capOn } from './parts/tally.ts';
import type { Length } from './refit.ts';
import type { Rng } from './rng.ts';
import type { LengthBound, Scope } from './scope.ts';
import { oneOf } from './values/choice.ts';
import { int, position } from './values/int.ts';
import { type AnyItem, asWord } from './values/item.ts';

type Items = Record<string, AnyItem>;
export type Describe = (builder: BlockBuilder) => unknown;

export interface GraphOptions extends GraphShape {
  readonly weight?: AnyItem;
  /** In place of `u v w`: the names of the ends, and any values after them. */
  readonly ends?: readonly [string, string];
  readonly weights?: Items;
  readonly base?: 0 | 1;
  readonly rooted?: boolean;
}

interface RepeatOptions {
  readonly maxSum?: Record<string, number>;
  /** The number of the first entry, for limits that speak of an entry's place. */
  readonly first?: number;
  readonly sharesLine?: boolean;
}

/** `Description` without its types: turns each call into a step. */
export class BlockBuilder {
  readonly block = new Block();
  readonly scope: Scope;
  scene: ((fields: Fields) => Scene) | undefined;

  constructor(scope: Scope) {
    this.scope = scope;
  }

  /** The block, once `describe` has added its steps. */
  build(describe: Describe): Block {
    describe(this);
    this.requireNoOpenCount();
    this.block.hasLengths = this.block.columns.some(({ isLength }) => isLength);
    return this.block;
  }

  line(items: Items): this {
    const line = new Line();
    this.push(line);
    return this.extend(line, items);
  }

  sameLine(items: Items): this {
    const last = this.block.parts.at(-1);
    if (last instanceof Line && !(last instanceof OpenCount)) return this.extend(last, items);
    return this.continueLine(() => this.line(items));
  }

  /** The steps that `describe` adds stand on one line, after the last `earlier` of those before. */
  oneLine(describe: () => unknown, earlier = 0): this {
    const from = this.block.parts.length - earlier;
    describe();
    this.block.parts.push(...shareOneLine(this.block.parts.splice(from)));
    return this;
  }

  text(words: string): this {
    return this.push(new FixedText(words));
  }

  count(name: string, item: AnyItem, { until }: { until?: string } = {}): this {
    return this.push(new OpenCount(this.scope.declare(name, item, this.block, [], true), until));
  }

  array(name: string, bound: LengthBound, item: AnyItem, options: ArrayOptions = {}): this {
    if (options.sameLine && options.onePerLine) throw new Error(`${name} cannot be both sameLine and onePerLine`);
    if (options.sameLine)
      return this.continueLine(() => this.array(name, bound, item, { ...options, sameLine: false }));
    const length = this.scope.length(name, bound);
    const column = this.scope.declare(name, item, this.block, [length]);
    if (!options.onePerLine) column.item = asWord(name, column.item);
    return this.add(
      name,
      new ArrayPart(name, length, column, { ...options, ...this.scope.limits.order(column.label) }),
    );
  }

  matrix(name: string, rows: LengthBound, columns: LengthBound, item: AnyItem, options: MatrixOptions = {}): this {
    const [height, width] = [this.scope.length(name, rows), this.scope.length(name, columns)];
    const column = this.scope.declare(name, item, this.block, [height, width]);
    column.item = asWord(name, column.item);
    return this.add(name, new Matrix(name, height, width, column, options));
  }

  permutation(name: string, bound: LengthBound, { base = 1, onePerLine = false } = {}): this {
    const length = this.scope.length(name, bound);
    const column = this.scope.declare(name, placeIn(length, base), this.block, [length]);
    return this.add(name, new Permutation(name, length, column, base, onePerLine));
  }

  parents(name: string, bound: LengthBound, item: AnyItem, options: ParentsOptions): this {
    const length = this.scope.length(name, bound);
    const column = this.scope.declare(name, { ...item, isParent: true }, this.block, [length]);
    return this.add(name, new Parents(name, length, column, options));
  }

  records(name: string, count: LengthBound, items: Items): this {
    return this.repeat(name, count, (record) => record.line(items));
  }

  operations(name: string, count: LengthBound, kinds: Record<string, Items>): this {
    const lines = Object.entries(kinds).map(([word, items]): [string, Describe] => [word, (kind) => kind.line(items)]);
    return this.repeat(name, count, (record) => record.operation(new Map(lines)));
  }

  /** One line: a word, then whatever that word's steps describe. */
  operation(kinds: ReadonlyMap<string, Describe>): this {
    const [first, ...others] = kinds.keys();
    if (first === undefined) throw new Error(`${this.scope.prefix.slice(0, -1)} has no kinds of operation`);
    const word = this.scope.declare('op', oneOf(first, ...others), this.block);
    const operands = new Map<string, Block>();
    for (const [kind, describe] of kinds) {
      // Each kind has names of its own, so that two may both have an `l` and an `r`.
      const block = new BlockBuilder(this.scope.inner(kind)).build(describe);
      operands.set(kind, block);
      this.block.names.push(...block.names.filter((name) => !this.block.names.includes(name)));
    }
    return this.push(new Operation(word, operands));
  }

  repeat(name: string, count: LengthBound, describe: Describe, options: RepeatOptions = {}): this {
    const { maxSum = {}, first = 1, sharesLine = false } = options;
    const length = this.scope.length(name, count);
    const scope = this.scope.inner(name, { length, first, isGraph: false });
    const body = new BlockBuilder(scope).build(describe);
    const stranger = Object.keys(maxSum).find((field) => !body.names.includes(field));
    if (stranger !== undefined) throw new Error(`maxSum names "${stranger}", which is not a field of ${name}`);
    const last = this.block.parts.at(-1);
    const open = last instanceof OpenCount && last.column.name === length.field ? last : undefined;
    if (!open) this.requireNoOpenCount();
    open?.guard(body, sharesLine);
    const stated = scope.limits.across(scope.prefix);
    const caps = [...stated.caps, ...Object.entries(maxSum).map(([field, most]) => capOn(field, most))];
    const counter = this.scope.counterOf(length);
    const part = new Repeat({ name, length, counter, body, across: { ...stated, caps }, open });
    this.scope.declareList(name, this.block);
    this.block.parts.push(part, ...this.rulesAfter(name, part));
    return this;
  }

  tree(name: string, vertices: string, { weight, weights, ends, base, rooted }: GraphOptions = {}): this {
    return this.edges(name, vertices, undefined, { weight, weights, ends, base, rooted, connected: true });
  }

  graph(name: string, vertices: string, edges: LengthBound, options: GraphOptions = {}): this {
    return this.edges(name, vertices, this.scope.length(name, edges), options);
  }

  rule(message: string, holds: (fields: Fields) => boolean, repair?: (draft: Fields, rng: Rng) => void): this {
    return this.push(new Rule(message, holds, repair));
  }

  picture(scene: (fields: Fields) => Scene): this {
    if (this.scope.prefix !== '') throw new Error('picture() belongs on the outermost description');
    this.scene = scene;
    return this;
  }

  private extend(line: Line, items: Items): this {
    for (const [name, item] of Object.entries(items)) {
      line.append(this.scope.declare(name, item, this.block));
      this.block.parts.push(...this.rulesAfter(name, line));
    }
    return this;
  }

  private continueLine(describe: () => unknown): this {
    const { parts } = this.block;
    const at = parts.findLastIndex((part) => !(part instanceof Rule));
    const last = parts[at];
    const isLine = last instanceof Line ? !(last instanceof OpenCount) : last instanceof SharedLine;
    if (!isLine && !(last instanceof ArrayPart && !last.options.onePerLine)) {
      throw new Error('sameLine must follow line(), or an array on one line');
    }
    return this.oneLine(describe, parts.length - at);
  }

  private edges(name: string, vertices: string, edges: Length | undefined, options: GraphOptions): this {
    const { weight, weights = weight ? { w: weight } : {}, ends = ['u', 'v'], base = 1 } = options;
    this.scope.length(name, vertices);
    const scope = this.scope.inner(name, { length: edges, first: 1, isGraph: true });
    const vertex: AnyItem = { ...(base === 1 ? int(1, vertices) : position(vertices, { base })), contracts: true };
    const items = { [ends[0]]: vertex, [ends[1]]: vertex, ...weights };
    const line = new Line();
    for (const [key, item] of Object.entries(items)) {
      const clash = item.needs.find((field) => field in items);
      if (clash !== undefined) throw new Error(`the edges of ${name} have a field "${clash}" too: rename yours`);
      line.append(scope.column(key, item));
    }
    this.scope.declareList(name, this.block);
    const counter = this.scope.counterOf(edges);
    return this.add(name, new Graph({ ...options, name, vertices, edges, counter, line, base }));
  }

  private add(name: string, part: Part): this {
    this.push(part).block.parts.push(...this.rulesAfter(name, part));
    return this;
  }

  private rulesAfter(name: string, part: Part): Part[] {
    return this.scope.limits.rules(this.scope.prefix + name, part);
  }

  private push(part: Part): this {
    this.requireNoOpenCount();
    this.block.parts.push(part);
    return this;
  }

  /** Throws if the last step is a `count`, which means nothing without its list. */
  private requireNoOpenCount(): void {
    const last = this.block.parts.at(-1);
    if (!(last instanceof OpenCount)) return;
    const { name } = last.column;
    throw new Error(`count('${name}') must be followed by records, operations or repeat with '${name}' as the count`);
  }
}
