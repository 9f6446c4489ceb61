import { indent, table } from '../report/terminal.ts';
import type { Command } from './command.ts';
import { COMMANDS } from './commands/index.ts';
import { titleOf, UNIVERSAL_FLAGS } from './parse.ts';

const EXIT_STATUS =
  'Exit status: 0 accepted, 1 rejected, 2 a wrong call, config or case, 3 a judge error, 130 interrupted.';

export async function helpFor(command: Command): Promise<string> {
  const usageOf = (each: Command): string => `${titleOf(each)} ${each.operands ?? ''}`.trimEnd();
  const others = command.name
    ? []
    : ['', 'Other commands:', ...indent(table(COMMANDS.slice(1).map((each) => [usageOf(each), each.summary])))];
  const { default: yargs } = await import('yargs');
  const parser = yargs()
    .detectLocale(false)
    .help(false)
    .version(false)
    .options({ ...command.flags, ...UNIVERSAL_FLAGS })
    .wrap(Math.min(110, process.stdout.columns || 110));
  // @types/yargs does not know this method yet.
  (parser as unknown as { usageConfiguration(settings: object): void }).usageConfiguration({ 'hide-types': true });
  const examples = command.examples.flatMap(([line, meaning]) => [`# ${meaning}`, line]);
  const options = await parser.getHelp();
  return [
    `Usage: ${usageOf(command)} [options]`,
    command.summary,
    ...others,
    '',
    options,
    '',
    'Examples:',
    ...indent(examples),
    '',
    EXIT_STATUS,
  ].join('\n');
}
