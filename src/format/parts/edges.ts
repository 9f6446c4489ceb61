import { type Cut, movedPlace, sequence } from '../refit.ts';
import type { Rng } from '../rng.ts';
import type { TreeShape } from '../shape.ts';
import { KeySet } from './key-set.ts';

/** An edge between 1-based vertices. */
export interface Edge {
  u: number;
  v: number;
}

export interface GraphShape {
  /** No loops and no repeated edges. Default true. */
  readonly simple?: boolean;
  /** Ignoring directions, every vertex can reach every other. Default false. */
  readonly connected?: boolean;
  /** `u v` and `v u` are different edges. Default false. */
  readonly directed?: boolean;
  /** Allows one of the two things that a simple graph may not have. */
  readonly loops?: boolean;
  readonly multi?: boolean;
  /** No cycles: a forest, or if it is directed a DAG. */
  readonly acyclic?: boolean;
}

/** Takes edges one at a time and says why one cannot join the rest. */
export class EdgeSet {
  components: number;
  private readonly vertices: number;
  private readonly shape: GraphShape;
  private readonly isForest: boolean;
  private readonly loops: boolean;
  private readonly multi: boolean;
  private readonly parents: number[];
  private readonly keys = new KeySet();

  constructor(vertices: number, shape: GraphShape, isTree: boolean) {
    this.vertices = vertices;
    this.components = vertices;
    this.shape = shape;
    this.isForest = isTree || Boolean(shape.acyclic && !shape.directed);
    this.loops = (shape.loops ?? shape.simple === false) && !shape.acyclic;
    this.multi = shape.multi ?? shape.simple === false;
    this.parents = sequence(vertices + 1, (vertex) => vertex);
  }

  /** The most edges that the shape allows. */
  get capacity(): number {
    const { vertices, shape } = this;
    if (this.isForest || vertices === 0) return Math.max(0, vertices - 1);
    const places =
      (vertices * (vertices - 1)) / (shape.directed && !shape.acyclic ? 1 : 2) + (this.loops ? vertices : 0);
    return this.multi && places > 0 ? Number.POSITIVE_INFINITY : places;
  }

  joined(u: number, v: number): boolean {
    return root(this.parents, u) === root(this.parents, v);
  }

  add(u: number, v: number): string | undefined {
    const joined = this.joined(u, v);
    if (!this.loops && u === v) return 'is a loop';
    if (this.isForest && joined) return 'closes a cycle';
    if (!this.isForest && !this.multi) {
      const key = this.shape.directed || u < v ? u * (this.vertices + 1) + v : v * (this.vertices + 1) + u;
      if (!this.keys.add(key)) return 'is given twice';
    }
    if (!joined) {
      this.parents[root(this.parents, u)] = root(this.parents, v);
      this.components--;
    }
    return undefined;
  }
}

/** A random tree: a path, a star, a binary tree, a deep one or a shallow one. */
export function treeEdges(rng: Rng, vertices: number): Edge[] {
  const parentOf = rng.pick<(child: number) => number>([
    (child) => child - 1,
    () => 1,
    (child) => child >> 1,
    (child) => rng.int(Math.max(1, child - 3), child - 1),
    (child) => rng.int(1, child - 1),
    (child) => rng.int(1, child - 1),
  ]);
  const edges = sequence(vertices - 1, (index) => ({ u: parentOf(index + 2), v: index + 2 }));
  return rng.chance(0.25) ? edges : disguise(rng, edges, vertices);
}

export function shapedTree({ parent, shuffled, flipped }: TreeShape, rng: Rng, vertices: number): Edge[] {
  const edges = sequence(vertices - 1, (index) => {
    const [u, v] = [parent(index + 2, vertices, rng), index + 2];
    return flipped?.(v, vertices) ? { u: v, v: u } : { u, v };
  });
  return shuffled ? disguise(rng, edges, vertices) : edges;
}

/** The same tree with other numbers, its edges in any order and either way round. */
function disguise(rng: Rng, edges: Edge[], vertices: number): Edge[] {
  const labels = rng.shuffle(sequence(vertices, (index) => index + 1));
  for (const edge of edges) {
    const [u, v] = [labels[edge.u - 1] as number, labels[edge.v - 1] as number];
    const isKept = rng.chance(0.5);
    edge.u = isKept ? u : v;
    edge.v = isKept ? v : u;
  }
  return rng.shuffle(edges);
}

/** Renumbers after a cut of vertices. Their edges go with them, or with `merge` pass to a neighbour. */
export function cutVertices<E extends Edge>(edges: readonly E[], cuts: readonly Cut[], merge: boolean): E[] {
  const gone = (vertex: number): boolean => cuts.some(({ from, count }) => vertex > from && vertex <= from + count);
  const last = edges.reduce((highest, { u, v }) => Math.max(highest, u, v), 0);
  const heirs = sequence(last + 1, (vertex) => vertex);
  const kept = edges.filter((edge) => {
    const [u, v] = [root(heirs, edge.u), root(heirs, edge.v)];
    if (!merge || u === v || !(gone(u) || gone(v))) return true;
    heirs[gone(u) ? u : v] = gone(u) ? v : u;
    return false;
  });
  return kept.flatMap((edge) => {
    const [u, v] = [root(heirs, edge.u), root(heirs, edge.v)];
    return gone(u) || gone(v) ? [] : { ...edge, u: movedPlace(u - 1, cuts) + 1, v: movedPlace(v - 1, cuts) + 1 };
  });
}

function root(parents: number[], start: number): number {
  let vertex = start;
  while (parents[vertex] !== vertex) {
    const grandparent = parents[parents[vertex] as number] as number;
    parents[vertex] = grandparent;
    vertex = grandparent;
  }
  return vertex;
}
