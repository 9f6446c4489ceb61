import { defineCommand, exitStatusOf } from '../command.ts';
import { commandLineFor } from '../command-line.ts';
import { durationFlag, SUBMISSION_FLAGS, submissionOptions, switchFlag } from '../flags.ts';

export const slowestCommand = defineCommand({
  name: 'slowest',
  operands: 'FILE',
  summary: 'Search for the input on which a program is slowest',
  flags: {
    for: durationFlag('for', 'How long to search, after the suite has run (default: 30s)'),
    save: switchFlag("Add the input to the problem's cases"),
    ...SUBMISSION_FLAGS,
  },
  examples: [
    ['judge slowest sol.cpp -p rectangle-escape', "Look for an input slower than the suite's"],
    ["judge slowest sol.py --input 'n; a[n]; 1 <= n, a <= 1e5'", 'On any problem'],
    ['judge slowest 2206.py --for 2m --save', 'Search longer, and keep what is found'],
  ],
  async run(flags, operands, terminal) {
    const [{ slowest }, { slowestReport }] = await Promise.all([
      import('../../slowest/slowest.ts'),
      import('../../report/slowest.ts'),
    ]);
    const options = submissionOptions(flags, operands, terminal);
    const result = await slowest({ ...options, forMs: flags.for, save: flags.save });
    // The seed is the search's; given to `judge`, it would draw another suite.
    terminal.show(result, (shown) => slowestReport(shown, commandLineFor({ ...flags, seed: undefined }, result)));
    return exitStatusOf(result.verdict);
  },
});
