import type { ProblemVerification, SolutionResults } from '../../author/verify/result.ts';
import { formatScore } from '../../base/units.ts';
import type { Verdict } from '../../run/verdict.ts';
import { clip, dim, paint, paragraphs } from '../terminal.ts';

/** Left for the names of cases. */
const LABEL_CELLS = 28;
/** A verdict, and the space after it. */
const LEAST_COLUMN_CELLS = 4;
/** Above this, the cases of a folder with the same verdicts share a line; those that catch a solution do so last. */
const MOST_LINES = 30;

/** A column for each solution and a line for each case, in as many blocks as the width needs. */
export function matrixLines({ cases, solutions: all }: ProblemVerification, width: number): string[] {
  const solutions = all.filter((solution) => solution.cases.length > 0);
  const scores = solutions.flatMap(({ score, groups }) => [...groups, ...(groups.length > 1 ? [{ score }] : [])]);
  const columnCells = scores.reduce(
    (most, { score }) => Math.max(most, formatScore(score).length + 1),
    LEAST_COLUMN_CELLS,
  );
  const blockCount = Math.ceil(solutions.length / Math.max(1, Math.floor((width - LABEL_CELLS) / columnCells))) || 1;
  const size = Math.ceil(solutions.length / blockCount);
  const blocks = Array.from({ length: blockCount }, (_, index) => solutions.slice(index * size, (index + 1) * size));
  return paragraphs(...blocks.map((block) => block.length > 0 && blockLines(cases, block, width, columnCells)));
}

function blockLines(cases: string[], solutions: SolutionResults[], width: number, columnCells: number): string[] {
  const line = (cells: string[], label: string): string =>
    cells.join('') + clip(label, width - cells.length * columnCells);
  const heading = solutions.map(({ name }, index) => line(Array(index).fill(dim('│'.padEnd(columnCells))), name));
  const cellOf = (verdict: Verdict): string => paint(verdict, (verdict === 'SKIP' ? '-' : verdict).padEnd(columnCells));
  const verdicts = rowsOf(cases, solutions).map(({ label, row }) => line(row.map(cellOf), label));
  const groups = solutions[0]?.groups ?? [];
  const scoreLine = (scores: number[], label: string): string =>
    line(
      scores.map((score) => formatScore(score).padEnd(columnCells)),
      label,
    );
  const scores = groups.map(({ name, maxScore }, index) =>
    scoreLine(
      solutions.map((solution) => solution.groups[index]?.score ?? 0),
      `of ${formatScore(maxScore)} in ${name}`,
    ),
  );
  const totals = solutions.map(({ score }) => score);
  return [...heading, ...verdicts, ...scores, ...(groups.length > 1 ? [scoreLine(totals, 'in all')] : [])];
}

function rowsOf(cases: string[], solutions: SolutionResults[]): { label: string; row: Verdict[] }[] {
  const all = cases.map((name, index) => {
    const row = solutions.map((solution) => solution.cases[index]?.verdict ?? 'SKIP');
    return { name, row, catches: row.some((verdict) => verdict !== 'AC' && verdict !== 'SKIP') };
  });
  const catchingCount = all.filter(({ catches }) => catches).length;
  const rows = new Map<string, { names: string[]; row: Verdict[] }>();
  for (const { name, row, catches } of all) {
    const isShared = (catches ? catchingCount : cases.length) > MOST_LINES;
    const key = isShared ? `${name.replace(/[^/]*$/, '')} ${row}` : name;
    if (!rows.get(key)?.names.push(name)) rows.set(key, { names: [name], row });
  }
  return [...rows.values()].map(({ names: [first = '', ...others], row }) => ({
    label: others.length > 0 ? `${first} +${others.length}` : first,
    row,
  }));
}
