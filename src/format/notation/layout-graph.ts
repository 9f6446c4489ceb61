import { asWord } from '../values/item.ts';
import { NotationError } from './error.ts';
import { type Context, compare, lengthOf, listName, minus, nameNode, numberNode, times } from './layout-context.ts';
import type { Expression, GraphNode } from './tree.ts';

export function addGraph({ vertices, edges, columns, traits, at }: GraphNode, context: Context): void {
  const { builder, facts } = context;
  const [u = nameNode('u', at), v = nameNode('v', at), ...rest] = columns;
  const clash = [u, v, ...rest].find(
    ({ name }, index, all) => name === vertices.name || all.findIndex((each) => each.name === name) < index,
  );
  if (clash)
    throw new NotationError(`${clash.name} is used twice`, 'name the values of an edge: tree(n, a b)', clash.at);
  if (lengthOf(vertices, context).field === undefined)
    throw new NotationError(`${vertices.name} cannot count vertices`, 'name an integer', vertices.at);
  const options = {
    ...Object.fromEntries(traits.map((trait) => [trait, true])),
    ends: [u.name, v.name] as const,
    weights: Object.fromEntries(rest.map((column) => [column.name, asWord(column.name, facts.item(column))])),
    base: facts.least(u.name) === 0 ? (0 as const) : (1 as const),
  };
  const name = listName('edges', context);
  if (edges === undefined) {
    builder.tree(name, vertices.name, options);
    return;
  }
  builder.graph(name, vertices.name, lengthOf(edges, context), options);
  // Said outright, these bound the counts before the edges are drawn.
  if (traits.includes('connected')) context.imply(compare(minus(vertices, 1), edges), builder);
  if (traits.includes('multi') || edges.kind !== 'name') return;
  const pairs = times(vertices, minus(vertices, traits.includes('loops') ? (traits.includes('directed') ? 0 : -1) : 1));
  const isOrdered = traits.includes('directed') && !traits.includes('acyclic');
  const half: Expression = { kind: 'binary', operator: '/', left: pairs, right: numberNode(2) };
  context.imply(compare(edges, isOrdered ? pairs : half), builder);
}
