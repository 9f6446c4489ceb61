import { dirname } from 'node:path';
import { displayPath } from '../base/files.ts';
import { formatBytes, formatMs, formatScore, KIB, MIB, plural } from '../base/units.ts';
import type { CaseResult, GroupResult, JudgeResult, SubmissionInfo } from '../engine/result.ts';
import type { Limits } from '../run/types.ts';
import { counterexampleLines, pictureLines } from './counterexample.ts';
import { diagnosisLines } from './crash.ts';
import { evidenceLines } from './evidence.ts';
import {
  bold,
  clip,
  dim,
  indent,
  paint,
  paragraphs,
  table,
  terminalWidth,
  VERDICT_NAMES,
  warningLines,
} from './terminal.ts';

/** Spells out a judge command for the same submission, problem and flags; `before` goes ahead of the file. */
export type CommandLine = (after?: string[], before?: string[]) => string;

/** Longer runs of like cases become one line. */
const FOLD_ABOVE = 16;
const FAILURES_LISTED = 8;

export function judgeReport(result: JudgeResult, commandLine: CommandLine, verbose = false): string[] {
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
    compileError?.split('\n').slice(0, 60),
    failure && [
      `${paint(failure.verdict, bold(`${failure.verdict} on ${failure.case}:`))} ${failure.message}`,
      ...indent([
        ...evidenceLines(failure, pictureLines(failure.picture)),
        `${bold('reproduce')}  ${commandLine(result.hunt ? ['--cases', displayPath(dirname(failure.inputPath))] : ['--case', failure.case])}`,
      ]),
    ],
    isClearer && counterexampleLines(shrunk, 'The same on a smaller input:', commandLine),
    result.diagnosis && diagnosisLines(result.diagnosis, result.file),
    result.verdict === 'TLE' &&
      result.canScale === true && [`To see how its time grows: ${commandLine([], ['growth'])}`],
    warningLines(result.warnings),
    [summary(result)],
  );
}

/** The first lines of every report on one submission. */
export function headingLines(
  { file, languageName, problem, chosenBy }: SubmissionInfo,
  details: string[] = [],
): string[] {
  const title = `${bold(file)} (${languageName})${problem === null ? '' : ` on ${bold(problem)}`}`;
  const facts = details.filter(Boolean).join(' · ');
  return [title, ...(chosenBy ? [dim(`problem chosen by ${chosenBy}`)] : []), ...(facts ? [dim(facts)] : [])];
}

export function describeLimits({ timeMs, memoryMiB, outputMiB }: Limits): string[] {
  return [
    `time ${formatMs(timeMs)}`,
    `memory ${formatBytes(memoryMiB * MIB)}`,
    `output ${formatBytes(outputMiB * MIB)}`,
  ];
}

function caseTable(cases: readonly CaseResult[], limits: Limits, verbose: boolean): string[] {
  const width = terminalWidth();
  const hasReference = width >= 72 && cases.some(({ referenceMs }) => referenceMs !== undefined);
  const row = (group: CaseResult[]): string[] => {
    const { verdict, name, kind } = group[0] as CaseResult;
    const label =
      group.length === 1 ? name : plural(group.length, verdict === 'AC' && kind !== 'stored' ? `${kind} case` : 'case');
    const shown = clip(label, Math.max(12, width - (hasReference ? 48 : 37)));
    if (verdict === 'SKIP') return [paint(verdict), dim(shown)];
    const most = (of: (result: CaseResult) => number | null | undefined): number =>
      group.reduce((max, result) => Math.max(max, of(result) ?? -1), -1);
    const [cpuMs, peakKiB, referenceMs] = [
      most((each) => each.cpuMs),
      most((each) => each.peakKiB),
      most((each) => each.referenceMs),
    ];
    const cells = [
      formatMs(cpuMs),
      `${Math.round((100 * cpuMs) / limits.timeMs)}%`,
      peakKiB < 0 ? '-' : formatBytes(peakKiB * KIB),
    ];
    return [paint(verdict), shown, ...cells, ...(hasReference && referenceMs >= 0 ? [dim(formatMs(referenceMs))] : [])];
  };
  const header = ['', 'case', 'cpu', 'limit', 'memory', ...(hasReference ? ['reference'] : [])].map((title) =>
    dim(title),
  );
  return table([header, ...(verbose ? cases.map((result) => [result]) : fold(cases)).map(row)], 'llrrrr');
}

/** A row for each case, except that many passes of one kind, the later failures of one verdict, and skips share one. */
function fold(cases: readonly CaseResult[]): CaseResult[][] {
  const passes = new Map<string, number>();
  for (const { kind, verdict } of cases) if (verdict === 'AC') passes.set(kind, (passes.get(kind) ?? 0) + 1);
  const rows = new Map<string | CaseResult, CaseResult[]>();
  let failures = 0;
  for (const result of cases) {
    const { verdict, kind } = result;
    const isFolded =
      verdict === 'AC' ? (passes.get(kind) ?? 0) > FOLD_ABOVE : verdict === 'SKIP' || ++failures > FAILURES_LISTED;
    const key = isFolded ? `${verdict} ${verdict === 'AC' ? kind : ''}` : result;
    if (!rows.get(key)?.push(result)) rows.set(key, [result]);
  }
  return [...rows.values()];
}

function groupTable(groups: readonly GroupResult[]): string[] {
  const note = ({ blockedBy }: GroupResult): string => (blockedBy ? dim(`needs ${blockedBy}`) : '');
  return table(
    groups.map((group) => [
      paint(group.verdict),
      `group ${group.name}`,
      `${formatScore(group.score)} / ${formatScore(group.maxScore)}`,
      note(group),
    ]),
    'llr',
  );
}

function summary({ verdict, cases, limits, groups, score, maxScore }: JudgeResult): string {
  const title = paint(verdict, bold(`${verdict} ${VERDICT_NAMES[verdict]}`));
  const [first] = cases;
  if (!first || !limits) return title;
  const passed = cases.filter((result) => result.verdict === 'AC').length;
  const slowest = cases.reduce((worst, result) => (result.cpuMs > worst.cpuMs ? result : worst), first);
  const peakKiB = cases.reduce((most, result) => Math.max(most, result.peakKiB ?? 0), 0);
  const facts = [
    `${passed}/${cases.length} passed`,
    groups.length > 0 || (score > 0 && score < maxScore) ? `score ${formatScore(score)} / ${maxScore}` : '',
    `slowest ${formatMs(slowest.cpuMs)} (${slowest.name})`,
    peakKiB > 0 ? `peak ${formatBytes(peakKiB * KIB)}` : '',
  ];
  return `${title}  ${facts.filter(Boolean).join(' · ')}`;
}
