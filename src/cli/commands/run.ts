import { fstatSync, readFileSync } from 'node:fs';
import { isatty } from 'node:tty';
import type { RunResult } from '../../judge/run-once.ts';
import { endingLines, runReport } from '../../report/run.ts';
import { defineCommand, exitStatusOf } from '../command.ts';
import { commandLineFor } from '../command-line.ts';
import { CASES_FLAG, SUBMISSION_FLAGS, submissionOptions, switchFlag } from '../flags.ts';
import { EXPLAIN_FLAG } from '../report-files.ts';

export const runCommand = defineCommand({
  name: 'run',
  operands: 'FILE [INPUT]',
  summary: 'Run a program once, and show what it prints',
  flags: {
    save: switchFlag("Keep the input as a case, with the reference's answer"),
    accept: switchFlag("Keep it with this run's output as the answer"),
    again: switchFlag('Use the input last typed or piped to this file'),
    ...EXPLAIN_FLAG,
    ...CASES_FLAG,
    ...SUBMISSION_FLAGS,
  },
  examples: [
    ['judge run b.cpp', 'Type the input; Ctrl-D ends it'],
    ['judge run b.cpp --again --save', 'Keep what you typed as a case'],
    ['python3 gen.py | judge run b.cpp > output.txt', "Only the program's output goes to stdout"],
  ],
  async run(flags, operands, terminal) {
    const { save, accept, again, explain = !terminal.json } = flags;
    const inputFile = operands[1] === '-' ? undefined : operands[1];
    const readsStdin = inputFile === undefined && !again;
    const isTyped = readsStdin && isatty(0);
    const stdin = readsStdin ? standardInput() : undefined;
    let ended: RunResult['verdict'] = null;
    try {
      const { run } = await import('../../judge/run-once.ts');
      const result = await run({
        ...submissionOptions(flags, operands, terminal),
        ...{ inputFile, stdin, save, accept, again, explain },
        onStart: () => isTyped && terminal.note('type the input; Ctrl-D ends it'),
        onOutput: terminal.json ? undefined : terminal.relay,
        onEnd(ran) {
          ended = ran.verdict;
          if (!terminal.json) terminal.showAside(withoutOutput(ran), endingLines);
        },
      });
      const keep = isTyped ? commandLineFor(flags, { ...result, chosenBy: undefined }) : undefined;
      terminal.showAside(terminal.json ? result : withoutOutput(result), (shown) =>
        runReport(shown, ended, keep?.(['--again', '--save'], ['run'])),
      );
      return exitStatusOf(result.verdict ?? 'AC');
    } finally {
      if (stdin && !Buffer.isBuffer(stdin)) process.stdin.destroy();
    }
  },
});

/** A redirected file is read at once, which spares the start of a stream. */
function standardInput(): Buffer | AsyncIterable<Buffer> {
  return fstatSync(0).isFile() ? readFileSync(0) : process.stdin;
}

/** It has been shown already, as has the line at fault if a traceback quotes that. */
function withoutOutput(result: RunResult): RunResult {
  const isTraced =
    result.diagnosis?.sourceLine !== undefined && result.stderr.includes(result.diagnosis.sourceLine.trim());
  return { ...result, stdout: '', stderr: '', diagnosis: isTraced ? undefined : result.diagnosis };
}
