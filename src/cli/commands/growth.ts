import { defineCommand } from '../command.ts';
import { durationFlag, SUBMISSION_FLAGS, submissionOptions } from '../flags.ts';

export const growthCommand = defineCommand({
  name: 'growth',
  operands: 'FILE',
  summary: "Measure how a program's time grows with input size",
  flags: {
    for: durationFlag('for', 'About how long to measure (default: under 15s)'),
    ...SUBMISSION_FLAGS,
  },
  examples: [
    ['judge growth sol.cpp -p rectangle-escape', 'Its exponent, and its time at full size'],
    ["judge growth sol.py --input 'n; a[n]; 1 <= n, a <= 1e5'", 'On any problem'],
    ['judge growth 2206.py --for 40s', 'Larger inputs'],
  ],
  async run(flags, operands, terminal) {
    const [{ growth }, { growthReport }] = await Promise.all([
      import('../../growth/growth.ts'),
      import('../../report/growth.ts'),
    ]);
    const result = await growth({ ...submissionOptions(flags, operands, terminal), forMs: flags.for });
    terminal.show(result, growthReport);
    return result.failure ? 1 : 0;
  },
});
