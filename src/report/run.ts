import { displayPath } from '../base/files.ts';
import { formatBytes, formatMs, KIB } from '../base/units.ts';
import type { RunResult } from '../judge/run-once.ts';
import { diagnosisLines } from './crash.ts';
import { compileErrorLines, excerptLines } from './evidence.ts';
import { bold, dim, paint, VERDICT_NAMES, warningLines } from './terminal.ts';

/** The line that follows a program's own output. */
export function endingLines({ verdict, message, cpuMs, peakKiB, limits, problem }: RunResult): string[] {
  const facts = [
    `${formatMs(cpuMs)}${limits ? ` of ${formatMs(limits.timeMs)}` : ''}`,
    peakKiB !== null && `${formatBytes(peakKiB * KIB)}${limits ? ` of ${limits.memoryMiB} MiB` : ''}`,
    problem,
  ];
  return [...(verdict ? [`${titleOf(verdict)}  ${message}`] : []), dim(facts.filter(Boolean).join(' · '))];
}

/** What is known after `endingLines`. `ended` is the verdict that those showed. */
export function runReport(result: RunResult, ended: RunResult['verdict'], keepCommand: string | undefined): string[] {
  const { verdict, message, expected, diagnosis, saved, compileError } = result;
  if (compileError !== undefined)
    return [...compileErrorLines(compileError), ...warningLines(result.warnings), titleOf('CE')];
  return [
    ...(expected ? excerptLines('expected', expected) : []),
    ...(verdict && verdict !== ended ? [`${titleOf(verdict)}  ${message || 'on this one input'}`] : []),
    ...(diagnosis ? diagnosisLines(diagnosis, result.file) : []),
    ...warningLines(result.warnings),
    ...(saved ? [savedLine(saved)] : keepCommand ? [dim(`to keep this input as a case: ${keepCommand}`)] : []),
  ];
}

function titleOf(verdict: NonNullable<RunResult['verdict']>): string {
  return paint(verdict, bold(`${verdict} ${VERDICT_NAMES[verdict]}`));
}

function savedLine({ inputPath, answerPath }: NonNullable<RunResult['saved']>): string {
  const kept = `${bold('kept')} ${displayPath(inputPath)}`;
  if (answerPath) return `${kept} with its answer`;
  return `${kept} with no answer: write one in ${displayPath(inputPath.replace(/in$/, 'out'))}, or pass --accept if this output is right`;
}
