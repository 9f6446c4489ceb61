import { doctorReport, listReport } from '../../report/inventory.ts';
import { defineCommand } from '../command.ts';
import { SESSION_FLAGS, sharedOptions } from '../flags.ts';

export const listCommand = defineCommand({
  name: 'list',
  operands: '[WORDS...]',
  summary: 'List the problems, or search them and the libraries',
  flags: { config: SESSION_FLAGS.config },
  examples: [
    ['judge list', "The workspace's problems, then the bundled ones"],
    ['judge list shortest path', 'Those with both words in their id or title'],
  ],
  async run(flags, search, terminal) {
    const { listProblems } = await import('../../author/inventory.ts');
    terminal.show(await listProblems({ ...sharedOptions(flags, terminal), search }), listReport);
    return 0;
  },
});

export const doctorCommand = defineCommand({
  name: 'doctor',
  summary: 'Show the toolchains, runner and confinement in use',
  flags: SESSION_FLAGS,
  examples: [['judge doctor', 'What works on this machine, and what is missing']],
  async run(flags, _, terminal) {
    const { doctor } = await import('../../author/inventory.ts');
    terminal.show(await doctor(sharedOptions(flags, terminal)), doctorReport);
    return 0;
  },
});
