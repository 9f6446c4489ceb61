import { displayPath, userPath } from '../../base/files.ts';
import { plural } from '../../base/units.ts';
import { paint } from '../../report/terminal.ts';
import { defineCommand } from '../command.ts';
import {
  CASES_FLAG,
  countFlag,
  PROBLEM_FLAG,
  SEED_FLAG,
  SESSION_FLAGS,
  sharedOptions,
  switchFlag,
  textFlag,
} from '../flags.ts';

export const genCommand = defineCommand({
  name: 'gen',
  summary: 'Print one input, or write NAME.in and NAME.out pairs',
  flags: {
    ...PROBLEM_FLAG,
    generator: textFlag('generator', 'Which generator (default: the random ones in turn)'),
    group: textFlag('group', 'Keep to the limits of this group'),
    count: countFlag('count', 'How many cases'),
    'max-size': countFlag('max-size', 'Cap every dimension and count (default: 10, or full size for a worst case)'),
    suite: switchFlag("The problem's whole suite"),
    out: textFlag('out', 'The folder to write to'),
    ...CASES_FLAG,
    ...SEED_FLAG,
    ...SESSION_FLAGS,
  },
  examples: [
    ['judge gen -p 2206 --seed 7 --max-size 5', 'One small input'],
    ["judge gen --input 'n; tree(n); 2 <= n <= 1e5' --generator broom", 'With no problem'],
    ['judge gen -p 16973 --generator open-field > big.in', 'A worst case'],
    ['judge gen -p 2167 --suite --out tests', 'Every case, with its answer'],
  ],
  async run(flags, _, terminal) {
    const { generate } = await import('../../author/generate.ts');
    const { generator, group, count, 'max-size': maxSize, suite, out } = flags;
    const result = await generate({
      ...sharedOptions(flags, terminal),
      generatorFile: flags.gen,
      generator,
      group,
      count,
      maxSize,
      suite,
      out,
    });
    terminal.show(
      result,
      ({ input, files, seed }) =>
        input === undefined
          ? [
              `wrote ${plural(files.length, 'case')} to ${displayPath(userPath(out ?? ''))}${seed ? `, seed ${seed}` : ''}`,
            ]
          : [input.replace(/\n$/, '')],
      { isData: result.input !== undefined },
    );
    if (result.input !== undefined && flags.seed === undefined && !terminal.json) terminal.note(`seed ${result.seed}`);
    return 0;
  },
});

export const validateCommand = defineCommand({
  name: 'validate',
  operands: 'INPUT...',
  summary: "Check inputs against the problem's format",
  flags: { ...PROBLEM_FLAG, group: textFlag('group', 'Check the limits of this group too'), ...SESSION_FLAGS },
  examples: [
    ['judge validate -p 2206 mine.in', 'One file'],
    ['judge validate cases/break-the-wall', 'A folder; the problem comes from the path'],
  ],
  async run(flags, inputs, terminal) {
    const { validate } = await import('../../author/validate.ts');
    const result = await validate({ ...sharedOptions(flags, terminal), inputs, group: flags.group });
    terminal.show(result, (shown) =>
      shown.inputs.map(({ path, valid, line, message }) =>
        valid
          ? `${paint('AC', 'valid')}    ${path} ${message}`.trimEnd()
          : `${paint('WA', 'invalid')}  ${path}${line ? ` line ${line}` : ''}: ${message}`,
      ),
    );
    return result.valid ? 0 : 1;
  },
});
