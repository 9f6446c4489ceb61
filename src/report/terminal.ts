import { stripVTControlCharacters } from 'node:util';
import chalk from 'chalk';
import { eastAsianWidth } from 'get-east-asian-width';
import type { Verdict } from '../run/verdict.ts';

if (process.env.NO_COLOR) chalk.level = 0;

export const VERDICT_NAMES: Record<Verdict, string> = {
  AC: 'Accepted',
  WA: 'Wrong answer',
  PE: 'Presentation error',
  TLE: 'Time limit exceeded',
  MLE: 'Memory limit exceeded',
  OLE: 'Output limit exceeded',
  RE: 'Runtime error',
  CE: 'Compile error',
  JE: 'Judge error',
  SKIP: 'Skipped',
};

export const { bold, dim } = chalk;

/** Colours a text, by default the verdict's own letters, by the verdict. */
export function paint(verdict: Verdict, text: string = verdict): string {
  if (verdict === 'AC') return chalk.green(text);
  if (verdict === 'SKIP') return chalk.dim(text);
  if (verdict === 'JE') return chalk.magenta(text);
  return verdict === 'TLE' || verdict === 'MLE' || verdict === 'OLE' ? chalk.yellow(text) : chalk.red(text);
}

export function warningLines(warnings: readonly string[]): string[] {
  return warnings.map((warning) => `${chalk.yellow('warning:')} ${warning}`);
}

/** Unlimited in a pipe, where nothing wraps. */
export function terminalWidth(): number {
  return process.stdout.isTTY ? process.stdout.columns || 80 : Number.POSITIVE_INFINITY;
}

/** In terminal cells: a Hangul syllable takes two, a colour none. */
export function widthOf(text: string): number {
  const plain = stripVTControlCharacters(text);
  if (/^[ -~]*$/.test(plain)) return plain.length;
  const spacing = [...plain.normalize('NFC').replace(/\p{M}/gu, '')];
  return spacing.reduce((width, character) => width + eastAsianWidth(character.codePointAt(0) ?? 0), 0);
}

/** Cuts an uncoloured text to a width. */
export function clip(text: string, width: number): string {
  if (widthOf(text) <= width) return text;
  const characters = [...text].slice(0, width);
  while (characters.length > 0 && widthOf(characters.join('')) > width - 1) characters.pop();
  return `${characters.join('')}…`;
}

/** Lines up columns. `align` has an `l` or `r` for each; by default all are left. */
export function table(rows: readonly (readonly string[])[], align = ''): string[] {
  const widths: number[] = [];
  for (const row of rows)
    for (const [column, cell] of row.entries()) widths[column] = Math.max(widths[column] ?? 0, widthOf(cell));
  const pad = (cell: string, column: number): string => {
    const gap = ' '.repeat((widths[column] ?? 0) - widthOf(cell));
    return align[column] === 'r' ? gap + cell : cell + gap;
  };
  return rows.map((row) => row.map(pad).join('  ').trimEnd());
}

export function indent(lines: readonly string[], by = 2): string[] {
  return lines.map((line) => (line ? ' '.repeat(by) + line : line));
}

/** Joins the blocks that have lines, with a blank line between them. */
export function paragraphs(...blocks: (readonly string[] | undefined | false | '')[]): string[] {
  return blocks
    .filter((block): block is string[] => Boolean(block && block.length > 0))
    .flatMap((block, index) => (index > 0 ? ['', ...block] : block));
}
