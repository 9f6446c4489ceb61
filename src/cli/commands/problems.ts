import { Interrupted } from '../../base/errors.ts';
import { displayPath } from '../../base/files.ts';
import { plural } from '../../base/units.ts';
import { bold, indent, warningLines } from '../../report/terminal.ts';
import { verifyReport } from '../../report/verify.ts';
import { defineCommand } from '../command.ts';
import { spell } from '../command-line.ts';
import { countFlag, JUDGING_FLAGS, PROBLEM_FLAG, SESSION_FLAGS, sharedOptions, switchFlag } from '../flags.ts';

export const verifyCommand = defineCommand({
  name: 'verify',
  operands: '[PROBLEM]',
  summary: 'Check a problem: cases, generators, declared verdicts',
  flags: {
    update: switchFlag("Record the generated suite's hashes"),
    solutions: switchFlag('Judge the solutions too (default); --no-solutions checks the cases alone'),
    ...PROBLEM_FLAG,
    ...JUDGING_FLAGS,
    ...SESSION_FLAGS,
  },
  examples: [
    ['judge verify', 'Every problem of the workspace'],
    ['judge verify my-problem --update', 'After changing a generator'],
    ['judge verify package.zip', 'An ICPC or Polygon package'],
  ],
  async run(flags, [problem = flags.problem], terminal) {
    const { verify } = await import('../../author/verify/verify.ts');
    const result = await verify({
      ...sharedOptions(flags, terminal),
      problem,
      update: flags.update,
      solutions: flags.solutions,
    });
    terminal.show(result, verifyReport);
    if (result.problems.some(({ checks }) => checks.some(({ status }) => status === 'fault'))) return 3;
    return result.ok ? 0 : 1;
  },
});

export const newCommand = defineCommand({
  name: 'new',
  operands: 'NAME',
  summary: 'Make a small working problem, and a workspace if there is none',
  flags: { config: SESSION_FLAGS.config },
  examples: [['judge new best-run', 'Then edit its format.ts and solution.ts']],
  async run({ config }, [name = ''], terminal) {
    const { newProblem } = await import('../../author/new.ts');
    terminal.show(await newProblem({ name, config }), ({ problem, created }) => [
      `Made ${bold(problem)}:`,
      ...indent(created.map(displayPath)),
      `Edit format.ts and solution.ts, then run: ${spell(['verify', problem])}`,
    ]);
    return 0;
  },
});

export const listenCommand = defineCommand({
  name: 'listen',
  summary: 'Receive problems from Competitive Companion',
  flags: { port: countFlag('port', 'The loopback port (default: 10043)', 0), config: SESSION_FLAGS.config },
  examples: [['judge listen', "Then press the extension's button on a problem's page"]],
  async run({ port, config }, _, terminal) {
    const { listen } = await import('../../author/listen.ts');
    const result = await listen({
      port,
      config,
      signal: terminal.signal,
      onListening: (actual) => terminal.note(`listening on 127.0.0.1:${actual}; Ctrl-C stops`),
      onRefusal: (message) => terminal.note(`refused a message: ${message}`),
      onProblem(received) {
        if (terminal.json) return;
        terminal.show(received, ({ problem, title, samples, created, warnings }) => [
          `${bold(title)}: ${created.length > 0 ? `saved ${plural(samples, 'sample')}` : 'already here'}; ${spell(['FILE', '-p', problem])}`,
          ...warningLines(warnings),
        ]);
      },
    });
    terminal.show(result, () => []);
    return new Interrupted().exitStatus;
  },
});
