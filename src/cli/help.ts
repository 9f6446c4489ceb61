import { indent, table, terminalWidth, wrapped } from '../report/terminal.ts';
import type { Command } from './command.ts';
import { COMMANDS } from './commands/index.ts';
import { UNIVERSAL_FLAGS } from './flags.ts';
import { titleOf } from './parse.ts';

const EXIT_STATUS =
  'Exit status: 0 accepted, 1 rejected, 2 a wrong call, config or case, 3 a judge error, 130 interrupted.';
/** Help in a pipe is usually on its way to a pager. */
const PIPED_WIDTH = 80;

export async function helpFor(command: Command): Promise<string> {
  const usageOf = (each: Command): string => `${titleOf(each)} ${each.operands ?? ''}`.trimEnd();
  const others = command.name
    ? []
    : ['', 'Other commands:', ...indent(table(COMMANDS.slice(1).map((each) => [usageOf(each), each.summary])))];
  const { default: yargs } = await import('yargs');
  // Its own wrapping breaks words.
  const parser = yargs()
    .detectLocale(false)
    .help(false)
    .version(false)
    .options({ ...command.flags, ...UNIVERSAL_FLAGS })
    .wrap(null);
  // @types/yargs does not know this method yet.
  (parser as unknown as { usageConfiguration(settings: object): void }).usageConfiguration({ 'hide-types': true });
  const lines = [
    `Usage: ${usageOf(command)} [options]`,
    command.summary,
    ...others,
    '',
    await parser.getHelp(),
    '',
    'Examples:',
    ...indent(command.examples.flatMap(([line, meaning]) => [`# ${meaning}`, line])),
    '',
    EXIT_STATUS,
  ];
  return wrapped(lines.join('\n'), process.stdout.isTTY ? terminalWidth() : PIPED_WIDTH);
}
