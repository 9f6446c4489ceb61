import { type Bound, type Fields, fieldsReadBy, type Limit, toLimit } from './bound.ts';
import type { Field, Limits, List } from './declared.ts';
import type { Block } from './parts/block.ts';
import type { NamedColumn } from './parts/line.ts';
import type { Column } from './parts/part.ts';
import type { Length } from './refit.ts';
import type { AnyItem } from './values/item.ts';

export type LengthBound = Bound<Fields> | Limit;

/** The names in sight at one place of a description. It rejects those that cannot work. */
export class Scope {
  readonly limits: Limits;
  readonly prefix: string;
  readonly lists: readonly List[];
  /** Every field of the whole description so far. */
  readonly fields: Field[];
  /** Lists of records have a name but no field. */
  private readonly known: Map<string, Field | undefined>;

  constructor(limits: Limits, outer?: Scope, prefix = '', lists: readonly List[] = []) {
    this.limits = limits;
    this.prefix = prefix;
    this.lists = lists;
    this.fields = outer?.fields ?? [];
    this.known = new Map(outer?.known);
  }

  /** The scope of a list's entries, or with no `list` that of one kind of operation. */
  inner(name: string, list?: Omit<List, 'name' | 'scope'>): Scope {
    const scope = `${this.prefix}${name}.`;
    return new Scope(this.limits, this, scope, list ? [...this.lists, { ...list, name, scope }] : this.lists);
  }

  has(name: string): boolean {
    return this.known.has(name);
  }

  find(name: string): Field | undefined {
    return this.known.get(name);
  }

  declareList(name: string, block: Block): void {
    if (this.known.has(name)) throw new Error(`the field "${name}" is declared twice: give each its own name`);
    this.known.set(name, undefined);
    block.names.push(name);
  }

  declare(name: string, item: AnyItem, block: Block, dimensions: Length[] = [], isUnwritten = false): NamedColumn {
    this.declareList(name, block);
    return this.column(name, item, block, dimensions, isUnwritten);
  }

  /** Unlike `declare`, it may hide an outer field. */
  column(name: string, given: AnyItem, block?: Block, dimensions: Length[] = [], isUnwritten = false): NamedColumn {
    const label = this.prefix + name;
    for (const field of given.needs) this.require(name, field);
    const item = this.limits.item(label, given);
    if (item.length !== undefined) this.markLengths(fieldsReadBy(item.length));
    const column = { label, name, item, isLength: false, block };
    const { prefix: scope, lists, fields } = this;
    const field = { name, column, scope, lists, dimensions, order: fields.length, isUnwritten };
    fields.push(field);
    this.known.set(name, field);
    return column;
  }

  /** The length of the list `name`. */
  length(name: string, bound: LengthBound): Length {
    const limit = toLimit(bound);
    if (limit.field !== undefined) this.require(name, limit.field);
    return { ...limit, axes: this.markLengths(fieldsReadBy(limit)) };
  }

  counterOf(length: Length | undefined): Column | undefined {
    return length?.field === undefined ? undefined : this.find(length.field)?.column;
  }

  private markLengths(names: string[]): string[] {
    return names.filter((name) => {
      const { column, dimensions } = this.known.get(name) ?? {};
      // Only int() and its kin parse "1" to the number 1 and print it back unchanged.
      if (dimensions?.length !== 0 || column?.item.parse('1', true) !== 1) return false;
      if (column.item.print(1) !== '1') return false;
      column.isLength = true;
      column.lists = (column.lists ?? 0) + 1;
      return true;
    });
  }

  private require(name: string, field: string): void {
    if (this.known.get(field)?.dimensions.length === 0) return;
    throw new Error(`${this.prefix}${name} refers to "${field}", which is not a single value declared before it`);
  }
}
