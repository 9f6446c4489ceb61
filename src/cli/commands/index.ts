import type { Command } from '../command.ts';
import { genCommand, validateCommand } from './cases.ts';
import { doctorCommand, listCommand } from './inventory.ts';
import { judgeCommand } from './judge.ts';
import { listenCommand, newCommand, verifyCommand } from './problems.ts';
import { stressCommand } from './stress.ts';

/** In the order of `--help`. */
export const COMMANDS: readonly [Command, ...Command[]] = [
  judgeCommand,
  stressCommand,
  genCommand,
  validateCommand,
  verifyCommand,
  newCommand,
  listenCommand,
  listCommand,
  doctorCommand,
];
