import type { Describe } from '../block-builder.ts';
import { buildFormat } from '../define.ts';
import type { ScopedLimit } from '../limits/resolve.ts';
import type { Format } from '../types.ts';
import { NotationError, showingMistakesIn } from './error.ts';
import { Facts } from './facts.ts';
import { addLayout } from './layout.ts';
import { parseNotation } from './parse.ts';
import type { Cell, Notation } from './tree.ts';

/** The format that one line describes: `n; a[n]; 1 <= n <= 2e5; 1 <= a <= 1e9`. Throws `NotationError`. */
export function parseInput(text: string): Format {
  return showingMistakesIn(text, () => compile(parseNotation(text)));
}

export function compile(notation: Notation): Format {
  const declared = declaredIn(notation);
  if (declared.length === 0 && !notation.some(({ kind }) => kind === 'repeat')) {
    throw new NotationError('the layout is missing', 'start with what the input holds: n; a[n]; 1 <= n, a <= 100', 0);
  }
  let limits: ScopedLimit[] = [];
  const steps: Describe = (builder) => {
    limits = [];
    addLayout(notation, {
      builder,
      facts: new Facts([]),
      declared,
      imply: (limit, { scope }) => limits.push({ limit, scope: scope.prefix }),
    });
  };
  return buildFormat({ steps, limits: () => limits, isRecorded: false });
}

function declaredIn(notation: Notation): string[] {
  const inCells = (cells: readonly Cell[]): string[] =>
    cells.flatMap((cell) => (cell.kind === 'field' ? [cell.name] : cell.kind === 'group' ? inCells(cell.cells) : []));
  return notation.flatMap((node) => {
    if (node.kind === 'line') return inCells(node.cells);
    if (node.kind === 'choice') return declaredIn(node.lines);
    if (node.kind === 'graph') return node.columns.length > 0 ? node.columns.map(({ name }) => name) : ['u', 'v'];
    return node.kind === 'repeat' ? declaredIn(node.body) : [];
  });
}
