import { Interrupted } from '../../base/errors.ts';
import type { JudgeResult } from '../../engine/result.ts';
import type { JudgeOptions } from '../../judge/judge.ts';
import { lateDiagnosisLines } from '../../report/crash.ts';
import { judgeReport } from '../../report/judge.ts';
import { lateLocatedLines } from '../../report/located.ts';
import { summaryLine } from '../../report/summary.ts';
import { defineCommand, exitStatusOf, type Terminal } from '../command.ts';
import { commandLineFor } from '../command-line.ts';
import { CASES_FLAG, durationFlag, SUBMISSION_FLAGS, submissionOptions, switchFlag } from '../flags.ts';
import { HTML_FLAG, LOCATE_FLAGS, reportPaths } from '../report-files.ts';

export const judgeCommand = defineCommand({
  name: '',
  operands: 'FILE',
  summary: "Run a program on a problem's suite",
  flags: {
    ...CASES_FLAG,
    case: { type: 'string', array: true, requiresArg: true, describe: 'Run only this case; * stands for anything' },
    all: switchFlag('Run the cases after a TLE too'),
    'fail-fast': switchFlag('Stop at the first failure'),
    hunt: durationFlag('hunt', 'After a passed suite, go on looking for a failing input for this long'),
    watch: switchFlag('Judge again when the source or its cases change, the last failure first'),
    ...HTML_FLAG,
    ...LOCATE_FLAGS,
    verbose: { ...switchFlag('List every case, and show what the passing ones printed'), alias: 'v' },
    ...SUBMISSION_FLAGS,
  },
  examples: [
    ['judge 2206.py', 'The problem comes from the name, a header comment or the samples'],
    ['judge sol.cpp -p rectangle-escape', 'Name the problem'],
    ['judge Main.java --cases tests --time-limit 1s', 'Your own .in and .out files'],
  ],
  async run(flags, operands, terminal) {
    const { case: only, all, 'fail-fast': failFast } = flags;
    const { html } = reportPaths(flags);
    const explaining = { explain: flags.explain ?? !terminal.json, shrink: html ? 'always' : 'big' } as const;
    let shownEarly: JudgeResult | undefined;
    const isPart = only !== undefined;
    // A script reads the verdict from the last line, and a person wants it before the explanation.
    const endsWithSummary = !process.stdout.isTTY;
    const report = (result: JudgeResult, hasSummary = true): void =>
      terminal.show(
        withErrorIfUnanswered(result),
        (shown) => judgeReport(shown, commandLineFor(flags, result), { verbose: flags.verbose, isPart, hasSummary }),
        { redraws: flags.watch },
      );
    const options: JudgeOptions = {
      ...submissionOptions(flags, operands, terminal),
      only,
      all,
      failFast,
      keepOutputs: flags.verbose,
      huntMs: flags.hunt,
      ...explaining,
      // The next save must not wait.
      explainMs: flags['explain-for'] ?? (flags.watch ? 0 : undefined),
      onJudged(result) {
        if (terminal.json) return;
        shownEarly = result;
        report(result, !endsWithSummary);
      },
      onDiagnosed(result) {
        if (shownEarly?.cases === result.cases) terminal.show(result, lateDiagnosisLines);
      },
    };
    const show = async (result: JudgeResult): Promise<void> => {
      const rest = (shown: JudgeResult): string[] => [
        ...lateLocatedLines(shown.failure, shown.file),
        ...(endsWithSummary ? ['', summaryLine(shown, isPart)] : []),
      ];
      if (shownEarly?.cases === result.cases) terminal.show(result, rest);
      else report(result);
      if (html) await (await import('../../report/html/html-report.ts')).writeSinglePage(html, result);
    };
    if (flags.watch) return keepJudging(options, show, terminal);

    const result = await (await import('../../judge/judge.ts')).judge(options);
    await show(result);
    if (terminal.signal.aborted) return new Interrupted().exitStatus;
    // No case has an answer, which is a fault of the test data.
    return result.verdict === 'SKIP' ? 2 : exitStatusOf(result.verdict);
  },
});

/** Scripts look for `error` when the status is 2. */
function withErrorIfUnanswered(result: JudgeResult): JudgeResult & { error?: { code: string; message: string } } {
  const error = result.hasManyAnswers
    ? { code: 'no-checker', message: 'the statement allows several answers, and there is no checker' }
    : { code: 'missing-answer', message: 'no case has an answer file' };
  return result.verdict === 'SKIP' ? { ...result, error } : result;
}

async function keepJudging(
  options: JudgeOptions,
  show: (result: JudgeResult) => Promise<void>,
  terminal: Terminal,
): Promise<number> {
  const { watch } = await import('../../judge/watch.ts');
  const waiting = `watching ${options.file} and its cases; Ctrl-C stops\n`;
  await watch({
    ...options,
    signal: terminal.signal,
    async onResult(result, isRetry) {
      await show(result);
      terminal.note(isRetry ? `the last failure is not mended, so no other case was run; ${waiting}` : waiting);
    },
    onError(error) {
      if (!terminal.json && process.stdout.isTTY) terminal.show(null, () => [''], { redraws: true });
      terminal.note(`error: ${error.message}\n${waiting}`);
    },
  });
  return new Interrupted().exitStatus;
}
