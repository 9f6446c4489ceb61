import { judgeReport } from '../../report/judge.ts';
import { defineCommand, exitStatusOf } from '../command.ts';
import { commandLineFor } from '../command-line.ts';
import { CASES_FLAG, SUBMISSION_FLAGS, submissionOptions, switchFlag } from '../flags.ts';

export const judgeCommand = defineCommand({
  name: '',
  operands: 'FILE',
  summary: "Run a program on a problem's suite",
  flags: {
    ...CASES_FLAG,
    case: { type: 'string', array: true, requiresArg: true, describe: 'Run only this case; * stands for anything' },
    all: switchFlag('Run the cases after a TLE too'),
    'fail-fast': switchFlag('Stop at the first failure'),
    verbose: { ...switchFlag('List every case'), alias: 'v' },
    ...SUBMISSION_FLAGS,
  },
  examples: [
    ['judge 2206.py', 'The problem comes from the name, a header comment or the samples'],
    ['judge sol.cpp -p rectangle-escape', 'Name the problem'],
    ['judge Main.java --cases tests --time-limit 1s', 'Your own .in and .out files'],
  ],
  async run(flags, operands, terminal) {
    const { judge } = await import('../../judge/judge.ts');
    const result = await judge({
      ...submissionOptions(flags, operands, terminal),
      only: flags.case,
      all: flags.all,
      failFast: flags['fail-fast'],
    });
    terminal.show(result, (shown) => judgeReport(shown, commandLineFor(flags, result), flags.verbose));
    return exitStatusOf(result.verdict);
  },
});
