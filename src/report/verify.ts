import type { Check, ProblemVerification, Quality, VerifyResult } from '../author/verify/result.ts';
import { formatMs, plural } from '../base/units.ts';
import { bold, indent, paint, paragraphs, table, warningLines } from './terminal.ts';

const MARKS: Record<Check['status'], () => string> = {
  passed: () => paint('AC', 'ok'),
  failed: () => paint('WA', 'FAIL'),
  skipped: () => paint('SKIP', 'skip'),
  fault: () => paint('JE'),
};

export function verifyReport({ ok, problems }: VerifyResult): string[] {
  const unsound = problems.filter((problem) => !problem.ok).map(({ problem }) => problem);
  const summary = ok
    ? paint('AC', bold(`Verified ${plural(problems.length, 'problem')}`))
    : paint('WA', bold(`Not verified: ${unsound.join(', ')}`));
  return paragraphs(...problems.map(problemLines), [summary]);
}

function problemLines({ problem, checks, quality, warnings }: ProblemVerification): string[] {
  const rows = checks.flatMap(({ status, name, message }) =>
    message.split('\n').map((line, index) => (index === 0 ? [MARKS[status](), name, line] : ['', '', line])),
  );
  return [bold(problem), ...indent([...table(rows), ...qualityLines(quality), ...warningLines(warnings)])];
}

function qualityLines({ unreachedBounds, caughtByOneCase, timeLimit }: Quality): string[] {
  const notes = [
    ...(unreachedBounds.length > 0 ? [`no case reaches ${unreachedBounds.join(', ')}`] : []),
    ...caughtByOneCase.map((caught) => `only one case catches ${caught.solution}: ${caught.case}`),
  ];
  if (timeLimit) {
    const { suggestedMs, currentMs, slowestAccepted: accepted, fastestTooSlow: slow, separates } = timeLimit;
    notes.push(
      `suggested time limit ${formatMs(suggestedMs)} (now ${formatMs(currentMs)}): the tightest accepted is ${accepted.solution} at ${formatMs(accepted.cpuMs)}`,
    );
    if (slow)
      notes.push(
        `the fastest too slow is ${slow.solution} at ${slow.wasStopped ? 'over ' : ''}${formatMs(slow.cpuMs)}${separates ? '' : ', which leaves too little margin'}`,
      );
  }
  return notes.map((note) => `${bold('note:')} ${note}`);
}
