import { UsageError } from '../../base/errors.ts';
import { plural } from '../../base/units.ts';
import { defineCommand } from '../command.ts';
import { SESSION_FLAGS, sharedOptions, textFlag } from '../flags.ts';

export const workerCommand = defineCommand({
  name: 'worker',
  // Taken as an operand too, since the error for an unexpected one would show its password.
  operands: '[URL]',
  summary: 'Take grading jobs from a queue',
  flags: {
    queue: textFlag('queue', 'The redis:// URL that judge grade is given'),
    name: textFlag('name', 'How results name this worker (default: host and process id)'),
    ...SESSION_FLAGS,
    sandbox: { ...SESSION_FLAGS.sandbox, hidden: true },
  },
  examples: [['judge worker --queue redis://grader.local', 'Judge on all cores until Ctrl-C']],
  async run(flags, [url], terminal) {
    const queue = flags.queue ?? url;
    if (queue === undefined)
      throw new UsageError('bad-option', '--queue is missing; usage: judge worker --queue redis://HOST');
    const { work } = await import('../../grade/queue/work.ts');
    const result = await work({
      ...sharedOptions(flags, terminal),
      queue,
      name: flags.name,
      onNote: terminal.note,
    });
    terminal.show(result, ({ worker, judged }) => [`${worker} judged ${plural(judged, 'submission')}`]);
    return 130;
  },
});
