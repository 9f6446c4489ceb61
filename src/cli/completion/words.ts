import type { Options } from 'yargs';
import { PROTOCOL_NAMES } from '../../check/protocols.ts';
import { BUILT_IN } from '../../language/registry.ts';
import type { Command } from '../command.ts';
import { UNIVERSAL_FLAGS } from '../flags.ts';

/** A flag as a shell offers it. */
export interface FlagWord {
  word: string;
  description: string;
  /** What may follow it: nothing, a path, a problem, or one of some words. */
  value: 'none' | 'path' | 'problem' | readonly string[];
}

/** Prints the ids and aliases within reach, one to a line. */
export const LIST_PROBLEMS = 'judge completion problems 2>/dev/null';

const VALUES: Record<string, FlagWord['value']> = {
  problem: 'problem',
  lang: BUILT_IN.map(({ id }) => id),
  protocol: PROTOCOL_NAMES,
  compare: ['tokens', 'lines', 'exact', 'float:1e-6'],
  encoding: ['cp949', 'gbk', 'big5', 'shift_jis', 'cp1251', 'latin1', 'none'],
};

export function flagsOf({ flags }: Command): FlagWord[] {
  return Object.entries<Options>({ ...flags, ...UNIVERSAL_FLAGS }).flatMap(
    ([name, { type, alias = [], describe = '' }]) => {
      const value = type === 'boolean' ? 'none' : (VALUES[name] ?? 'path');
      const names = [name, ...[alias].flat(), ...(describe.includes(`--no-${name}`) ? [`no-${name}`] : [])];
      return names.map((each) => ({ word: `${each.length > 1 ? '--' : '-'}${each}`, description: describe, value }));
    },
  );
}
