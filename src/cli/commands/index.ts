import type { Command } from '../command.ts';
import { judgeCommand } from './judge.ts';

/** In the order of `--help`. */
export const COMMANDS: readonly [Command, ...Command[]] = [judgeCommand];
