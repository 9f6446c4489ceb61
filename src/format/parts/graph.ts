import type { Fields } from '../bound.ts';
import type { Reader } from '../reader.ts';
import { type Draw, type Length, type Refit, sequence, sources } from '../refit.ts';
import type { AnyItem } from '../values/item.ts';
import { valueSource } from '../values/sample.ts';
import { cutVertices, type Edge, EdgeSet, type GraphShape, treeEdges } from './edges.ts';
import type { Line } from './line.ts';
import { type Column, lengthFault, type Part, refitValue, type Visitor } from './part.ts';

type Link = Edge & Fields;

export interface GraphSpec extends GraphShape {
  readonly name: string;
  /** The field that counts the vertices. */
  readonly vertices: string;
  /** Undefined for a tree. */
  readonly edges: Length | undefined;
  /** `u v`, or `u v w`. */
  readonly line: Line;
  readonly weight: AnyItem | undefined;
}

/** A list of edges, one a line. */
export class Graph implements Part {
  readonly columns: readonly Column[];
  private readonly spec: GraphSpec;

  constructor(spec: GraphSpec) {
    this.spec = spec;
    this.columns = spec.line.columns;
  }

  read(reader: Reader, fields: Fields): void {
    const set = this.emptySet(fields);
    const inner = { ...fields };
    fields[this.spec.name] = sequence(this.edgeCount(fields), () => {
      this.spec.line.read(reader, inner);
      const edge = this.link(inner.u as number, inner.v as number, inner.w);
      const fault = set.add(edge);
      if (fault !== undefined) reader.fail(`edge ${edge.u} ${edge.v} ${fault}`);
      return edge;
    });
    const fault = this.splitFault(set);
    if (fault !== undefined) reader.fail(fault);
  }

  write(record: Fields): string {
    return this.links(record)
      .map((edge) => this.spec.line.write(edge))
      .join('');
  }

  check(fields: Fields): string | undefined {
    const { name, line } = this.spec;
    const edges = this.links(fields);
    const wrongLength = lengthFault(name, edges, this.edgeCount(fields), 'edges');
    if (wrongLength !== undefined) return wrongLength;
    const set = this.emptySet(fields);
    const inner = { ...fields };
    for (const [index, edge] of edges.entries()) {
      const fault = line.check(Object.assign(inner, edge)) ?? set.add(edge)?.replace(/^/, `edge ${edge.u} ${edge.v} `);
      if (fault !== undefined) return `${name}[${index}]: ${fault}`;
    }
    return this.splitFault(set);
  }

  random(draw: Draw, fields: Fields): void {
    const { connected, edges: length } = this.spec;
    const weigh = this.weights(draw, fields);
    const skeleton = connected || draw.rng.chance(0.3) ? treeEdges(draw.rng, this.vertexCount(fields)) : [];
    const links = skeleton.map(({ u, v }) => this.link(u, v, weigh()));
    const edges = this.complete(links, fields, draw, true);
    if (length !== undefined) draw.rng.shuffle(edges);
  }

  refit(old: Fields, fields: Fields, refit: Refit): void {
    const { vertices, edges: length, weight } = this.spec;
    let edges = this.links(old);
    if (length?.field !== undefined && refit.active[length.field] !== undefined) {
      edges = sources(edges.length, length, fields, refit)?.flatMap((place) => edges[place] ?? []) ?? edges;
    }
    const cuts = refit.active[vertices];
    // A tree always merges a deleted vertex into a neighbour; `contract` then picks the last one, not the first.
    if (cuts !== undefined && refit.contract) edges = cutVertices(edges.toReversed(), cuts, true).reverse();
    else if (cuts !== undefined) edges = cutVertices(edges, cuts, length === undefined);
    const domain = weight?.domain(fields);
    const count = this.vertexCount(fields);
    const copies = edges
      .filter(({ u, v }) => u >= 1 && v >= 1 && u <= count && v <= count)
      .map(({ u, v, w }) => this.link(u, v, weight && domain && refitValue(w, weight, domain, fields, refit)));
    this.complete(copies, fields, refit.draw, refit.refill || length?.field === undefined);
  }

  visit(record: Fields, fields: Fields, visitor: Visitor): void {
    const domains = this.spec.line.columns.map((column) => ({ column, domain: column.item.domain(fields) }));
    for (const edge of this.links(record)) {
      for (const { column, domain } of domains) visitor(column, domain, edge, column.name);
    }
  }

  /** Drops and adds edges until the shape is right, then makes the edge count agree. */
  private complete(wanted: readonly Link[], fields: Fields, draw: Draw, refill: boolean): Link[] {
    const { name, connected, edges: length } = this.spec;
    const count = this.vertexCount(fields);
    const set = this.emptySet(fields);
    const target = Math.min(set.capacity, Math.max(this.edgeCount(fields), connected ? count - 1 : 0));
    const weigh = this.weights(draw, fields);
    const edges: Link[] = [];
    const offer = (edge: Link): void => {
      const reserved = connected && set.joined(edge.u, edge.v) ? set.components - 1 : 0;
      if (edges.length + reserved < target && set.add(edge) === undefined) edges.push(edge);
    };
    wanted.forEach(offer);
    for (let vertex = 2; connected && set.components > 1; vertex++) {
      if (!set.joined(1, vertex)) offer(this.link(draw.rng.int(1, vertex - 1), vertex, weigh()));
    }
    while (refill && edges.length < target) offer(this.link(draw.rng.int(1, count), draw.rng.int(1, count), weigh()));
    if (length?.field !== undefined) fields[length.field] = edges.length;
    fields[name] = edges;
    return edges;
  }

  private weights(draw: Draw, fields: Fields): () => unknown {
    return this.spec.weight === undefined ? () => undefined : valueSource(this.spec.weight.domain(fields), draw);
  }

  private link(u: number, v: number, w: unknown): Link {
    return this.spec.weight === undefined ? { u, v } : { u, v, w };
  }

  private splitFault({ components }: EdgeSet): string | undefined {
    return this.spec.connected && components > 1 ? `the graph must be connected, found ${components} parts` : undefined;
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

  private links(record: Fields): Link[] {
    return record[this.spec.name] as Link[];
  }
}
