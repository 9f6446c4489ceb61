import { defineCommand } from '../command.ts';
import {
  CASES_FLAG,
  durationFlag,
  JUDGING_FLAGS,
  PROBLEM_FLAG,
  SEED_FLAG,
  SESSION_FLAGS,
  sharedOptions,
  switchFlag,
} from '../flags.ts';

export const hardenCommand = defineCommand({
  name: 'harden',
  operands: '[PROBLEM]',
  summary: 'Find the mistakes that a suite lets through, and cases for them',
  flags: {
    for: durationFlag('for', 'How long to try mistakes and hunt (default: 60s)'),
    save: switchFlag("Add the cases that were found to the problem's"),
    verbose: { ...switchFlag('List all that each new case catches'), alias: 'v' },
    ...PROBLEM_FLAG,
    ...CASES_FLAG,
    ...SEED_FLAG,
    ...JUDGING_FLAGS,
    ...SESSION_FLAGS,
  },
  examples: [
    ['judge harden best-trade', 'See what the suite lets through'],
    ['judge harden best-trade --for 5m --save', 'Look longer, and add the missing cases'],
  ],
  async run(flags, [problem = flags.problem], terminal) {
    const [{ harden }, { hardenReport }] = await Promise.all([
      import('../../author/harden/harden.ts'),
      import('../../report/harden.ts'),
    ]);
    const result = await harden({ ...sharedOptions(flags, terminal), problem, forMs: flags.for, save: flags.save });
    terminal.show(result, (shown) => hardenReport(shown, flags.verbose));
    if (result.interrupted) return 130;
    const lacksCases = result.added.some(({ savedPath }) => !savedPath);
    return Number(lacksCases || result.survivors.some(({ kind }) => kind === 'declared'));
  },
});
