import type { InferredOptionTypes, Options } from 'yargs';
import type { Verdict } from '../run/verdict.ts';
import type { Progress } from '../session/options.ts';

export interface Manner {
  /** The lines are to be read by a program or pasted, so they are never wrapped. */
  isData?: boolean;
  /** On a terminal, they replace what is on the screen. */
  redraws?: boolean;
}

/** What a command is given besides its flags. */
export interface Terminal {
  signal: AbortSignal;
  onProgress(progress: Progress): void;
  /** Prints a result: as JSON under `--json`, otherwise as the lines that `render` makes of an escaped copy. */
  show<Result>(result: Result, render: (result: Result) => string[], manner?: Manner): void;
  /** Like `show`, but the lines go to stderr, since stdout is a program's. */
  showAside<Result>(result: Result, render: (result: Result) => string[]): void;
  /** Passes on a piece of a program's output. */
  relay(stream: 'stdout' | 'stderr', chunk: Buffer): void;
  /** A line for the person at the terminal, on stderr. */
  note(message: string): void;
  json: boolean;
}

export interface Command<Flags extends Record<string, Options> = Record<string, Options>> {
  /** Empty for the main job. */
  name: string;
  /** As `--help` shows them: `FILE` is required, `[PROBLEM]` optional, and `PATH...` one or more. */
  operands?: string;
  summary: string;
  flags: Flags;
  examples: [command: string, meaning: string][];
  /** Returns the exit status. It should import its job lazily, so that other commands do not load it. */
  run(flags: InferredOptionTypes<Flags>, operands: string[], terminal: Terminal): Promise<number>;
}

export function defineCommand<const Flags extends Record<string, Options>>(command: Command<Flags>): Command {
  return command as unknown as Command;
}

export function exitStatusOf(verdict: Verdict): number {
  return verdict === 'AC' ? 0 : verdict === 'JE' ? 3 : 1;
}
