import { accessSync, constants } from 'node:fs';
import { dirname } from 'node:path';
import { UsageError } from '../../base/errors.ts';
import { displayPath, statOf, userPath, writeAtomically } from '../../base/files.ts';
import { defineCommand } from '../command.ts';
import { CASES_FLAG, durationFlag, SUBMISSION_FLAGS, sharedOptions, switchFlag, textFlag } from '../flags.ts';

export const gradeCommand = defineCommand({
  name: 'grade',
  operands: 'PATH...',
  summary: 'Grade every submission in folders and zips',
  flags: {
    csv: textFlag('csv', 'Write a row for each submission to this file'),
    junit: textFlag('junit', 'Write JUnit XML to this file'),
    contestant: textFlag('contestant', 'A regular expression whose group finds the name in a path'),
    rejudge: switchFlag('Judge again what has not changed'),
    queue: textFlag('queue', 'A redis:// URL; judge worker does the judging'),
    wait: durationFlag('wait', 'How long to wait while the queue has no worker (default: 10s)'),
    all: switchFlag('Run the cases after a TLE too'),
    'fail-fast': switchFlag('Stop each submission at its first failure'),
    verbose: { ...switchFlag('List every submission and skipped file'), alias: 'v' },
    ...CASES_FLAG,
    ...SUBMISSION_FLAGS,
  },
  examples: [
    ['judge grade submissions --csv grades.csv', 'A folder for each contestant'],
    ['judge grade homework.zip --cases tests', 'Everyone on your own cases'],
    ['judge grade contest --queue redis://localhost', 'On the machines that run judge worker'],
  ],
  async run(flags, paths, terminal) {
    const [csv, junit] = [reportPath('csv', flags.csv), reportPath('junit', flags.junit)];
    const [{ grade }, { gradeReport }] = await Promise.all([
      import('../../grade/grade.ts'),
      import('../../report/grade.ts'),
    ]);
    const result = await grade({
      ...sharedOptions(flags, terminal),
      paths,
      language: flags.lang,
      contestant: flags.contestant,
      rejudge: flags.rejudge,
      queue: flags.queue,
      waitMs: flags.wait,
      all: flags.all,
      failFast: flags['fail-fast'],
    });
    if (csv) writeAtomically(csv, await (await import('../../report/csv.ts')).csvReport(result));
    if (junit) writeAtomically(junit, await (await import('../../report/junit.ts')).junitReport(result));
    terminal.show(result, (shown) => gradeReport(shown, flags.verbose));
    return result.submissions.some(({ verdict }) => verdict === 'JE') ? 3 : 0;
  },
});

/** Checked first, so that a mistyped path does not come to light after an hour's grading. */
function reportPath(flag: string, typed: string | undefined): string | undefined {
  if (typed === undefined) return undefined;
  const path = userPath(typed);
  let folder = dirname(path);
  while (!statOf(folder)) folder = dirname(folder);
  if (statOf(path)?.isFile() !== false && statOf(folder)?.isDirectory() && isWritable(folder)) return path;
  throw new UsageError('bad-option', `--${flag}: cannot write a file at ${displayPath(path)}`);
}

function isWritable(folder: string): boolean {
  try {
    accessSync(folder, constants.W_OK);
    return true;
  } catch {
    return false;
  }
}
