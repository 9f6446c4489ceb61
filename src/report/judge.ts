import { dirname } from 'node:path';
import { displayPath } from '../base/files.ts';
import { formatBytes, formatMs, MIB } from '../base/units.ts';
import type { JudgeResult, SubmissionInfo } from '../engine/result.ts';
import type { Limits } from '../run/types.ts';
import { caseTable, groupTable, printedLines } from './cases.ts';
import { counterexampleLines, pictureLines } from './counterexample.ts';
import { diagnosisLines } from './crash.ts';
import { compileErrorLines, evidenceLines, failedTestLines } from './evidence.ts';
import { locatedLines } from './located.ts';
import { pickedUpLines } from './reading.ts';
import { summaryLine } from './summary.ts';
import type { CommandLine } from './terminal.ts';
import { bold, dim, indent, paint, paragraphs, warningLines } from './terminal.ts';

export interface ReportOptions {
  verbose?: boolean;
  /** The user chose some of the cases. */
  isPart?: boolean;
  /** False if the last line is to follow later. */
  hasSummary?: boolean;
}

export function judgeReport(result: JudgeResult, commandLine: CommandLine, options: ReportOptions = {}): string[] {
  const { verbose = false, isPart = false, hasSummary = true } = options;
  const { failure, limits, compileError, shrunk } = result;
  const isClearer = shrunk && (shrunk.evidence.input.isWhole || 2 * shrunk.input.length < (failure?.input.bytes ?? 0));
  return paragraphs(
    headingLines(
      result,
      limits && [...describeLimits(limits), result.checkedBy ?? '', result.confined ? '' : 'not confined'],
    ),
    result.timeLimitBasis && [dim(`time limit ${result.timeLimitBasis}`)],
    limits && indent(caseTable(result.cases, limits, verbose)),
    indent(groupTable(result.groups)),
    printedLines(result.cases, verbose),
    compileError && compileErrorLines(compileError),
    failure && [
      `${paint(failure.verdict, bold(`${failure.verdict} on ${failure.case}:`))} ${failure.message}`,
      ...indent([
        ...(failure.test
          ? failedTestLines(failure, failure.test)
          : evidenceLines(failure, pictureLines(failure.picture))),
        `${bold('reproduce')}  ${commandLine(result.hunt ? ['--cases', displayPath(dirname(failure.inputPath))] : ['--case', failure.case])}`,
      ]),
    ],
    isClearer && counterexampleLines(shrunk, 'The same on a smaller input:', commandLine),
    result.diagnosis && diagnosisLines(result.diagnosis, result.file),
    failure && locatedLines(failure, result.file),
    result.verdict === 'TLE' &&
      result.canScale === true && [`To see how its time grows: ${commandLine([], ['growth'])}`],
    warningLines(result.warnings),
    hasSummary && [summaryLine(result, isPart)],
  );
}

/** The first lines of every report on one submission. */
export function headingLines(info: SubmissionInfo, details: string[] = []): string[] {
  const { file, languageName, problem, chosenBy, casesFrom } = info;
  const title = `${bold(file)} (${languageName})${problem === null || casesFrom ? '' : ` on ${bold(problem)}`}`;
  const facts = details.filter(Boolean).join(' · ');
  return [
    title,
    ...(chosenBy ? [dim(`${casesFrom ? 'on' : 'problem chosen by'} ${chosenBy}`)] : []),
    ...pickedUpLines(info),
    ...(facts ? [dim(facts)] : []),
  ];
}

export function describeLimits({ timeMs, memoryMiB, outputMiB }: Limits): string[] {
  return [
    `time ${formatMs(timeMs)}`,
    `memory ${formatBytes(memoryMiB * MIB)}`,
    `output ${formatBytes(outputMiB * MIB)}`,
  ];
}
