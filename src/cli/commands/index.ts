import type { Command } from '../command.ts';
import { genCommand, validateCommand } from './cases.ts';
import { completionCommand } from './completion.ts';
import { exportCommand } from './export.ts';
import { gradeCommand } from './grade.ts';
import { growthCommand } from './growth.ts';
import { hardenCommand } from './harden.ts';
import { doctorCommand, listCommand } from './inventory.ts';
import { judgeCommand } from './judge.ts';
import { learnCommand } from './learn.ts';
import { listenCommand, newCommand } from './problems.ts';
import { runCommand } from './run.ts';
import { slowestCommand } from './slowest.ts';
import { stressCommand } from './stress.ts';
import { verifyCommand } from './verify.ts';
import { workerCommand } from './worker.ts';

/** In the order of `--help`. */
export const COMMANDS: readonly [Command, ...Command[]] = [
  judgeCommand,
  runCommand,
  stressCommand,
  learnCommand,
  genCommand,
  validateCommand,
  slowestCommand,
  growthCommand,
  verifyCommand,
  hardenCommand,
  newCommand,
  listenCommand,
  exportCommand,
  gradeCommand,
  workerCommand,
  listCommand,
  doctorCommand,
  completionCommand(() => COMMANDS),
];
