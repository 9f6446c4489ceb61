import type { Options } from 'yargs';
import { indent, table, terminalWidth, wrapped } from '../report/terminal.ts';
import type { Command } from './command.ts';
import { COMMANDS } from './commands/index.ts';
import { UNIVERSAL_FLAGS } from './flags.ts';
import { titleOf } from './parse.ts';

const EXIT_STATUS =
  'Exit status: 0 accepted, 1 rejected, 2 a wrong call, config or case, 3 a judge error, 130 interrupted.';
/** Help in a pipe is usually on its way to a pager. */
const PIPED_WIDTH = 80;

export function helpFor(command: Command): string {
  const usageOf = (each: Command): string => `${titleOf(each)} ${each.operands ?? ''}`.trimEnd();
  const others = command.name
    ? []
    : ['', 'Other commands:', ...indent(table(COMMANDS.slice(1).map((each) => [usageOf(each), each.summary])))];
  const flags = Object.entries<Options>({ ...command.flags, ...UNIVERSAL_FLAGS }).map(([name, { alias, describe }]) => [
    [...[alias ?? []].flat(), name].map((word) => `${word.length > 1 ? '--' : '-'}${word}`).join(', '),
    describe ?? '',
  ]);
  const lines = [
    `Usage: ${usageOf(command)} [options]`,
    command.summary,
    ...others,
    '',
    'Options:',
    ...indent(table(flags)),
    '',
    'Examples:',
    ...indent(command.examples.flatMap(([line, meaning]) => [`# ${meaning}`, line])),
    '',
    EXIT_STATUS,
  ];
  return wrapped(lines.join('\n'), process.stdout.isTTY ? terminalWidth() : PIPED_WIDTH);
}
