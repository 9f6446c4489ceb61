import type { Fields } from '../bound.ts';
import type { Reader } from '../reader.ts';
import { type Draw, type Length, type Refit, sequence, sources } from '../refit.ts';
import { ArrayPart } from './array.ts';
import { parentsFrom } from './directions.ts';
import { EdgeSet, shapedTree, treeEdges } from './edges.ts';
import type { Column } from './part.ts';

export interface ParentsOptions {
  /** The number of the first vertex. */
  readonly base: number;
  /** Whether the root is listed, with the number before `base` as its parent. If not, it is the first vertex. */
  readonly listsRoot: boolean;
  readonly onePerLine?: boolean;
}

/** A rooted tree, as the parent of each vertex. Inside, vertices count from 1 and the root's parent is 0. */
export class Parents extends ArrayPart {
  private readonly shift: number;
  private readonly unlisted: number;

  constructor(name: string, length: Length, column: Column, { base, listsRoot, onePerLine }: ParentsOptions) {
    super(name, length, column, { onePerLine });
    this.shift = base - 1;
    this.unlisted = listsRoot ? 0 : 1;
  }

  override read(reader: Reader, fields: Fields): void {
    super.read(reader, fields);
    const fault = this.treeFault(fields);
    if (fault !== undefined) reader.fail(fault);
  }

  override check(fields: Fields): string | undefined {
    return super.check(fields) ?? this.treeFault(fields);
  }

  override random({ rng, shape }: Draw, fields: Fields): void {
    const vertices = this.length.of(fields) + this.unlisted;
    const edges = shape?.tree ? shapedTree(shape.tree, rng, vertices) : treeEdges(rng, vertices);
    const root = this.unlisted || shape?.tree ? 1 : rng.int(1, vertices);
    this.store(fields, Array.from(parentsFrom(root, edges, vertices)));
  }

  /** The children of a deleted vertex pass to its parent, and whatever would close a cycle hangs from the root. */
  override refit(old: Fields, fields: Fields, refit: Refit): void {
    const before = this.parents(old);
    const listed = before.length - 1 - this.unlisted;
    const places = sources(listed, this.length, fields, refit) ?? sequence(listed, (place) => place);
    const origins = [0, ...(this.unlisted ? [1] : []), ...places.map((place) => place + 1 + this.unlisted)];
    const heirs = new Map(origins.map((origin, vertex) => [origin, vertex]));
    const heirOf = (start: number): number => {
      const climbed = new Set<number>();
      let vertex = start;
      while (!heirs.has(vertex) && climbed.size < climbed.add(vertex).size) vertex = before[vertex] ?? 0;
      const heir = heirs.get(vertex) ?? 0;
      for (const each of climbed) heirs.set(each, heir);
      return heir;
    };
    const parents = origins.map((origin) => heirOf(before[origin] ?? 0));
    const root = Math.max(1, parents.indexOf(0, 1));
    const set = new EdgeSet(parents.length - 1, {}, true);
    const mended = parents.map((parent, vertex) => {
      if (vertex === 0 || vertex === root) return 0;
      return parent > 0 && set.add(parent, vertex) === undefined ? parent : root;
    });
    this.store(fields, mended);
  }

  private treeFault(fields: Fields): string | undefined {
    const parents = this.parents(fields);
    const set = new EdgeSet(parents.length - 1, {}, true);
    const looped = parents.findIndex((parent, vertex) => parent > 0 && set.add(parent, vertex) !== undefined);
    if (looped >= 0) return `${this.name} must be a tree, but vertex ${looped + this.shift} is its own ancestor`;
    return set.components > 1 ? `${this.name} must have one root, found ${set.components}` : undefined;
  }

  /** By vertex, after an unused first place. */
  private parents(fields: Fields): number[] {
    const listed = (fields[this.name] as number[]).map((parent) => parent - this.shift);
    return sequence(1 + this.unlisted, () => 0).concat(listed);
  }

  private store(fields: Fields, parents: readonly number[]): void {
    fields[this.name] = parents.slice(1 + this.unlisted).map((parent) => parent + this.shift);
  }
}
