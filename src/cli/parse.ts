import type { InferredOptionTypes, Options } from 'yargs';
import Parser from 'yargs-parser';
import { messageOf, UsageError } from '../base/errors.ts';
import { statOf, userPath } from '../base/files.ts';
import { didYouMean } from '../base/suggest.ts';
import type { Command } from './command.ts';
import { COMMANDS } from './commands/index.ts';
import { UNIVERSAL_FLAGS } from './flags.ts';

export type Invocation =
  | { kind: 'help'; command: Command }
  | { kind: 'version' }
  | { kind: 'run'; command: Command; flags: InferredOptionTypes<Command['flags']>; operands: string[] };

/** Uses yargs's parser alone: the rest of yargs takes as long to load as 50 cases to run. */
export function parseArguments(args: string[]): Invocation {
  const [main] = COMMANDS;
  const [word] = parse(args, Object.assign({}, ...COMMANDS.map(({ flags }) => flags))).argv._;
  const command = COMMANDS.find(({ name }) => name && name === word) ?? main;
  const { argv, error } = parse(args, command.flags);
  if (argv.help || args.length === 0 || (word === 'help' && !statOf(userPath('help')))) {
    return { kind: 'help', command: (word === 'help' && COMMANDS.find(({ name }) => name === argv._[1])) || command };
  }
  if (argv.version) return { kind: 'version' };

  const { _: words, ...given } = argv;
  const operands = words.slice(command === main ? 0 : 1).map(String);
  if (command === main) refuseMistypedCommand(operands, args);
  refuseUnknownFlags(Object.keys(given), command);
  if (error)
    throw new UsageError(
      'bad-option',
      messageOf(error).replace(
        /^Not enough arguments following: (.*)/,
        (_, name: string) => `${dashed(name)} needs a value`,
      ),
    );
  checkOperands(command, operands);
  const checked = Object.entries(command.flags).map(([name, { coerce }]) => [
    name,
    given[name] !== undefined && coerce ? coerce(given[name]) : given[name],
  ]);
  return { kind: 'run', command, flags: Object.fromEntries(checked), operands };
}

function parse(args: string[], own: Record<string, Options>): ReturnType<typeof Parser.detailed> {
  const flags = Object.entries<Options>({ ...own, ...UNIVERSAL_FLAGS });
  const namesWhere = (test: (options: Options) => unknown): string[] =>
    flags.filter(([, options]) => test(options)).map(([name]) => name);
  // Compilers take the name joined to the flag, which would otherwise be a flag for each letter.
  const words = args.flatMap((word) => (/^-D\w/.test(word) ? ['-D', word.slice(2)] : word));
  return Parser.detailed(words, {
    boolean: namesWhere(({ type }) => type === 'boolean'),
    string: namesWhere(({ type }) => type === 'string'),
    array: namesWhere(({ array }) => array),
    narg: Object.fromEntries(namesWhere(({ requiresArg }) => requiresArg).map((name) => [name, 1])),
    alias: Object.fromEntries(flags.flatMap(([name, { alias }]) => (alias ? [[name, [alias].flat()]] : []))),
    configuration: {
      'camel-case-expansion': false,
      'dot-notation': false,
      'parse-positional-numbers': false,
      'strip-aliased': true,
    },
  });
}

function refuseMistypedCommand([word = '']: string[], args: string[]): void {
  const hint =
    /^[a-z]{3,}$/.test(word) &&
    word === args[0] &&
    !statOf(userPath(word)) &&
    didYouMean(word, COMMANDS.map(({ name }) => name).filter(Boolean));
  if (hint) throw new UsageError('missing-file', `${word}: no such file or command${hint}`);
}

function refuseUnknownFlags(given: string[], command: Command): void {
  const known = Object.keys({ ...command.flags, ...UNIVERSAL_FLAGS });
  const unknown = given.find((name) => !known.includes(name));
  if (unknown === undefined) return;
  const hint = unknown.length > 1 ? didYouMean(dashed(unknown), known.map(dashed)) : '';
  throw new UsageError('bad-option', `unknown flag ${dashed(unknown)}${hint}: see ${titleOf(command)} --help`);
}

function checkOperands(command: Command, operands: string[]): void {
  const { operands: wanted = '' } = command;
  const most = wanted.includes('...') ? Number.POSITIVE_INFINITY : wanted.split(' ').filter(Boolean).length;
  const usage = `usage: ${titleOf(command)} ${wanted}`.trimEnd();
  if (operands.length === 0 && /^\w/.test(wanted))
    throw new UsageError('bad-option', `${/^\w+/.exec(wanted)?.[0]} is missing; ${usage}`);
  if (operands.length > most) throw new UsageError('bad-option', `unexpected argument "${operands[most]}"; ${usage}`);
}

function dashed(name: string): string {
  return `${name.length > 1 ? '--' : '-'}${name}`;
}

export function titleOf({ name }: Command): string {
  return `judge ${name}`.trimEnd();
}
