import { dirname } from 'node:path';
import { displayPath } from '../base/files.ts';
import { formatMs, plural } from '../base/units.ts';
import type { Picture } from '../problem/modules/calls.ts';
import type { Counterexample } from '../stress/counterexample.ts';
import type { StressResult } from '../stress/stress.ts';
import { evidenceLines } from './evidence.ts';
import { type CommandLine, headingLines } from './judge.ts';
import { bold, dim, indent, paint, paragraphs, terminalWidth, VERDICT_NAMES, warningLines } from './terminal.ts';

const ENDINGS: Partial<Record<StressResult['endedBy'], string>> = {
  exhaustion: 'the generators give nothing new',
  interrupt: 'interrupted',
};

export function stressReport(result: StressResult, commandLine: CommandLine): string[] {
  const { verdict, counterexample, iterations, elapsedMs, huntMs, seed } = result;
  const facts = [
    `${plural(iterations, 'input')} in ${formatMs(elapsedMs)}`,
    counterexample || huntMs === 0
      ? undefined
      : `${Math.round((1000 * iterations) / huntMs)} a second, ${result.warm ? 'warm' : 'cold'}`,
    ENDINGS[result.endedBy],
    `seed ${seed}`,
  ];
  const title = verdict === 'AC' ? 'No failing input found' : `${verdict} ${VERDICT_NAMES[verdict]}`;
  const name = counterexample?.isMinimal ? 'a minimal input' : 'the shortest failing input found';
  return paragraphs(
    headingLines(result),
    result.compileError?.split('\n'),
    counterexample !== null && counterexampleLines(counterexample, `${verdict} on ${name}:`, commandLine),
    warningLines(result.warnings),
    [`${paint(verdict, bold(title))}  ${facts.filter(Boolean).join(' · ')}`],
  );
}

export function counterexampleLines(
  { evidence, picture, path, savedPath }: Counterexample,
  title: string,
  commandLine: CommandLine,
): string[] {
  return [
    `${paint(evidence.verdict, bold(title))} ${evidence.message}`,
    ...indent([
      ...evidenceLines(evidence, pictureLines(picture)),
      `${bold(savedPath ? 'saved ' : 'file  ')}  ${displayPath(savedPath ?? path)}`,
      `${bold('replay')}  ${commandLine(['--cases', displayPath(dirname(path))])}`,
    ]),
  ];
}

function pictureLines(picture: Picture | undefined): string[] {
  const width = picture?.rows[0]?.length ?? 0;
  if (!picture || width > terminalWidth() - 4) return [];
  // Cells look square with a space between them.
  const rows =
    2 * width > Math.min(100, terminalWidth() - 4) ? picture.rows : picture.rows.map((row) => [...row].join(' '));
  return [`${bold('picture')} ${dim(`(${picture.legend})`)}`, ...indent(rows)];
}
