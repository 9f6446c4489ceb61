import type { Fields } from '../bound.ts';
import type { Draw, Length } from '../refit.ts';
import { readsAny } from '../values/item.ts';
import { drawList } from '../values/order.ts';
import { drawValue, pinned, valueSource } from '../values/sample.ts';
import { parentsFrom, topologicalRanks } from './directions.ts';
import { type Edge, EdgeSet, type GraphShape } from './edges.ts';
import type { Line, NamedColumn } from './line.ts';
import type { Column } from './part.ts';

export interface GraphSpec extends GraphShape {
  readonly name: string;
  /** The field that counts the vertices. */
  readonly vertices: string;
  /** Undefined for a tree. */
  readonly edges: Length | undefined;
  /** The field that is the number of edges, if one is. */
  readonly counter: Column | undefined;
  /** The two ends, then the weights. */
  readonly line: Line;
  /** The number of the first vertex. */
  readonly base: number;
  /** Only for a tree: each edge leads away from the first vertex. */
  readonly rooted?: boolean;
}

/** An edge between vertices counted from 1, whatever the text counts from, with the record that holds its weights. */
export interface Link extends Edge {
  record: Fields;
}

/** Limits on the ends may allow fewer edges than the graph's shape does. */
const TRIES_PER_EDGE = 50;

/** Drops and adds edges until the shape is right. With no `refill`, there may be fewer than `count`. */
export function completeEdges(
  spec: GraphSpec,
  wanted: readonly Fields[],
  { count, refill }: { count: number; refill: boolean },
  fields: Fields,
  draw: Draw,
): Fields[] {
  const { connected, rooted } = spec;
  const { rng } = draw;
  const vertices = fields[spec.vertices] as number;
  const set = new EdgeSet(vertices, spec, spec.edges === undefined);
  const target = Math.min(set.capacity, Math.max(count, connected ? vertices - 1 : 0));
  const make = edgeMaker(spec, target, fields, draw);
  const fits = directionTest(spec, wanted, fields, draw);
  const edges: Fields[] = [];
  const offer = (record: Fields): void => {
    const ends = linkOf(spec, record);
    const reserved = connected && set.joined(ends.u, ends.v) ? set.components - 1 : 0;
    const { u, v } = fits(ends.u, ends.v) ? ends : { u: ends.v, v: ends.u };
    if (edges.length + reserved >= target || !fits(u, v) || set.add(u, v) !== undefined) return;
    edges.push(setEnds(spec, record, u, v));
  };
  wanted.forEach(offer);
  for (let vertex = 2; connected && set.components > 1 && vertex <= vertices; vertex++) {
    if (!set.joined(1, vertex)) offer(make(rng.int(1, vertex - 1), vertex));
    // Limits on the ends may allow only a path, a star or a binary tree.
    for (const parent of [vertex - 1, 1, vertex >> 1]) if (!set.joined(1, vertex)) offer(make(parent, vertex));
  }
  for (let tries = TRIES_PER_EDGE * (target + 20); refill && edges.length < target && tries > 0; tries--) {
    offer(make(rng.int(1, vertices), rng.int(1, vertices)));
  }
  if (rooted) leadAwayFromRoot(spec, edges, vertices);
  return edges;
}

/** Makes edges with new weights, of which about `count` are wanted. */
export function edgeMaker(
  spec: GraphSpec,
  count: number,
  fields: Fields,
  draw: Draw,
): (u: number, v: number) => Fields {
  const { columns } = spec.line;
  const names = columns.map(({ name }) => name);
  const weights = columns.slice(2).map((column) => ({
    name: column.name,
    next: weightSource(column, names, count, fields, pinned(draw, column.label)),
  }));
  return (u, v) => {
    const record = setEnds(spec, {}, u, v);
    for (const { name, next } of weights) record[name] = next(record);
    return record;
  };
}

export function setEnds({ line: { columns }, base }: GraphSpec, record: Fields, u: number, v: number): Fields {
  record[(columns[0] as NamedColumn).name] = u + base - 1;
  record[(columns[1] as NamedColumn).name] = v + base - 1;
  return record;
}

export function linkOf({ line: { columns }, base }: GraphSpec, record: Fields): Link {
  const u = (record[(columns[0] as NamedColumn).name] as number) + 1 - base;
  const v = (record[(columns[1] as NamedColumn).name] as number) + 1 - base;
  return { u, v, record };
}

function weightSource(
  { item }: Column,
  names: string[],
  count: number,
  fields: Fields,
  draw: Draw,
): (edge: Fields) => unknown {
  if (readsAny(item, names)) return (edge) => drawValue(item.domain({ ...fields, ...edge }), draw);
  if (draw.shape?.values === undefined) return valueSource(item.domain(fields), draw);
  let values: unknown[] | undefined;
  let next = 0;
  return () => {
    values ??= drawList(Math.max(1, count), item.domain(fields), {}, draw);
    return values[next++ % values.length];
  };
}

/** Whether an edge may run that way, in a DAG or under a limit such as `u < v`. */
function directionTest(
  spec: GraphSpec,
  wanted: readonly Fields[],
  fields: Fields,
  { rng }: Draw,
): (u: number, v: number) => boolean {
  const vertices = fields[spec.vertices] as number;
  const isDag = spec.acyclic && spec.directed;
  const ranks = isDag
    ? topologicalRanks(
        wanted.map((record) => linkOf(spec, record)),
        vertices,
        rng,
      )
    : undefined;
  const ends = spec.line.columns.slice(0, 2).filter(({ item }) => item.reads !== undefined);
  const inner = { ...fields };
  return (u, v) => {
    if (ranks !== undefined && ((ranks[u] as number) - (ranks[v] as number) || u - v) > 0) return false;
    if (ends.length === 0) return true;
    setEnds(spec, inner, u, v);
    return ends.every(({ name, item }) => item.domain(inner).fault(inner[name]) === undefined);
  };
}

function leadAwayFromRoot(spec: GraphSpec, edges: readonly Fields[], vertices: number): void {
  const links = edges.map((record) => linkOf(spec, record));
  const parents = parentsFrom(1, links, vertices);
  for (const { u, v, record } of links) if (parents[u] === v) setEnds(spec, record, v, u);
}
