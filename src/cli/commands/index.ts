import type { Command } from '../command.ts';
import { judgeCommand } from './judge.ts';
import { stressCommand } from './stress.ts';

/** In the order of `--help`. */
export const COMMANDS: readonly [Command, ...Command[]] = [judgeCommand, stressCommand];
