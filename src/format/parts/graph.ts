import type { Fields } from '../bound.ts';
import type { Reader } from '../reader.ts';
import { type Draw, type Refit, sequence, sources, spell } from '../refit.ts';
import type { ShapedEdge } from '../shape.ts';
import { topologicalRanks } from './directions.ts';
import { completeEdges, edgeMaker, type GraphSpec, linkOf, setEnds } from './edge-list.ts';
import { cutVertices, EdgeSet, shapedTree, treeEdges } from './edges.ts';
import { type Column, fewestOf, lengthFault, type Part, refitValue, type Visitor } from './part.ts';

/** A list of edges, one a line. */
export class Graph implements Part {
  readonly columns: readonly Column[];
  readonly spec: GraphSpec;

  constructor(spec: GraphSpec) {
    this.spec = spec;
    this.columns = spec.line.columns;
  }

  read(reader: Reader, fields: Fields): void {
    const { name, line } = this.spec;
    const set = this.emptySet(fields);
    const inner = { ...fields };
    fields[name] = sequence(this.edgeCount(fields), () => {
      line.read(reader, inner);
      const fault = this.addFault(set, inner);
      if (fault !== undefined) reader.fail(fault);
      return this.copy(inner, {});
    });
    const fault = this.wholeFault(set, fields);
    if (fault !== undefined) reader.fail(fault);
  }

  write(record: Fields): string {
    const edges = this.records(record);
    return spell(edges.length, (index) => this.spec.line.write(edges[index] as Fields));
  }

  check(fields: Fields): string | undefined {
    const { name, line } = this.spec;
    const edges = this.records(fields);
    const wrongLength = lengthFault(name, edges, this.edgeCount(fields), 'edges');
    if (wrongLength !== undefined) return wrongLength;
    const set = this.emptySet(fields);
    const inner = { ...fields };
    for (const [index, edge] of edges.entries()) {
      const fault = line.check(this.copy(edge, inner)) ?? this.addFault(set, edge);
      if (fault !== undefined) return `${name}[${index}]: ${fault}`;
    }
    return this.wholeFault(set, fields);
  }

  random(draw: Draw, fields: Fields): void {
    const { connected, directed = false, edges: length, counter } = this.spec;
    const { rng, shape } = draw;
    const [vertices, count] = [this.vertexCount(fields), this.edgeCount(fields)];
    const make = edgeMaker(this.spec, count, fields, draw);
    const shaped = length
      ? shape?.graph?.(vertices, count, directed, rng)
      : shape?.tree && shapedTree(shape.tree, rng, vertices);
    if (shaped !== undefined) {
      const weigh = this.weigher(fields);
      const links = convert(shaped, (edge) => weigh(make(edge.u, edge.v), edge));
      // Random edges on top would be shortcuts through the shape, so there are no more than there must be.
      const wanted = Math.min(count, Math.max(links.length, fewestOf(counter, count, fields)));
      this.store(fields, completeEdges(this.spec, links, { count: wanted, refill: true }, fields, draw));
      return;
    }
    const skeleton = connected || rng.chance(0.3) ? treeEdges(rng, vertices) : [];
    const links = convert(skeleton, ({ u, v }) => make(u, v));
    const edges = completeEdges(this.spec, links, { count, refill: true }, fields, draw);
    this.store(fields, length === undefined ? edges : rng.shuffle(edges));
  }

  refit(old: Fields, fields: Fields, refit: Refit): void {
    const { vertices, edges: length, line } = this.spec;
    let edges = this.records(old).map((record) => linkOf(this.spec, record));
    if (length?.field !== undefined && refit.active[length.field] !== undefined) {
      edges = sources(edges.length, length, fields, refit)?.flatMap((place) => edges[place] ?? []) ?? edges;
    }
    const cuts = refit.active[vertices];
    // A tree always merges a deleted vertex into a neighbour; `contract` then picks the last one, not the first.
    if (cuts !== undefined && refit.contract) edges = cutVertices(edges.toReversed(), cuts, true).reverse();
    else if (cuts !== undefined) edges = cutVertices(edges, cuts, length === undefined);
    const last = this.vertexCount(fields);
    const [inner, weights] = [{ ...fields }, line.columns.slice(2)];
    const copies = edges
      .filter(({ u, v }) => u >= 1 && v >= 1 && u <= last && v <= last)
      .map(({ u, v, record }) => {
        setEnds(this.spec, inner, u, v);
        for (const { name, item } of weights)
          inner[name] = refitValue(record[name], item, item.domain(inner), inner, refit);
        return this.copy(inner, {});
      });
    const wanted = { count: this.edgeCount(fields), refill: refit.refill || length?.field === undefined };
    this.store(fields, completeEdges(this.spec, copies, wanted, fields, refit.draw));
  }

  visit(record: Fields, fields: Fields, visitor: Visitor): void {
    if (visitor.wants && !this.columns.some(visitor.wants)) return;
    const inner = { ...fields };
    for (const edge of this.records(record)) this.spec.line.visit(edge, this.copy(edge, inner), visitor);
  }

  bytes(fields: Fields): number {
    // A vertex is a few digits long, though its bound is one letter.
    return (this.edgeCount(fields) || 1) * (this.spec.line.bytes(fields) + 8);
  }

  private weigher(fields: Fields): (record: Fields, edge: ShapedEdge) => Fields {
    const column = this.spec.line.columns[2];
    const inner = { ...fields };
    return (record, { weight }) => {
      const domain = weight === undefined ? undefined : column?.item.domain(this.copy(record, inner));
      if (weight === undefined || column === undefined || domain?.ints === undefined) return record;
      // Shortest paths are what these shapes are for, and negative weights would make cycles without one.
      const { max } = domain.ints;
      const min = Math.max(domain.ints.min, Math.min(1, max));
      record[column.name] = domain.clamp(min + Math.round(weight * (max - min)));
      return record;
    };
  }

  private store(fields: Fields, edges: Fields[]): void {
    const field = this.spec.edges?.field;
    if (field !== undefined) fields[field] = edges.length;
    fields[this.spec.name] = edges;
  }

  private addFault(set: EdgeSet, record: Fields): string | undefined {
    const { u, v } = linkOf(this.spec, record);
    const fault = set.add(u, v);
    return fault && `edge ${u + this.spec.base - 1} ${v + this.spec.base - 1} ${fault}`;
  }

  private wholeFault({ components }: EdgeSet, fields: Fields): string | undefined {
    const { connected, acyclic, directed, rooted, base } = this.spec;
    if (connected && components > 1) return `the graph must be connected, found ${components} parts`;
    if (!rooted && !(acyclic && directed)) return undefined;
    const links = this.records(fields).map((record) => linkOf(this.spec, record));
    if (!rooted) {
      const ranks = topologicalRanks(links, this.vertexCount(fields));
      return ranks.every(Number.isFinite) ? undefined : 'the graph must have no cycle';
    }
    const children = new Set(links.map(({ v }) => v)).add(1);
    return children.size > links.length ? undefined : `each edge must lead away from the root, vertex ${base}`;
  }

  private copy(from: Fields, to: Fields): Fields {
    for (const { name } of this.spec.line.columns) to[name] = from[name];
    return to;
  }

  private emptySet(fields: Fields): EdgeSet {
    return new EdgeSet(this.vertexCount(fields), this.spec, this.spec.edges === undefined);
  }

  private vertexCount(fields: Fields): number {
    return fields[this.spec.vertices] as number;
  }

  private edgeCount(fields: Fields): number {
    return this.spec.edges?.of(fields) ?? Math.max(0, this.vertexCount(fields) - 1);
  }

  private records(record: Fields): Fields[] {
    return record[this.spec.name] as Fields[];
  }
}

/** `map`, in place: a million edges need not exist twice. */
function convert<From, To>(items: From[], change: (item: From) => To): To[] {
  const converted = items as unknown as To[];
  for (let index = 0; index < items.length; index++) converted[index] = change(items[index] as From);
  return converted;
}
