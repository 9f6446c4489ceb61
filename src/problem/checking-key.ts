import { UsageError } from '../base/errors.ts';
import { hashContent, keyOf } from '../cache/hash.ts';
import type { Source } from '../language/types.ts';
import { bundleModules } from './modules/bundle.ts';
import type { ProblemPrograms } from './programs.ts';
import type { Referee } from './types.ts';

/** Changes with the way in which outputs are checked. */
export async function checkingKey(programs: ProblemPrograms): Promise<string> {
  const { comparison, checker, interactor } = programs.problem;
  return keyOf(comparison, await refereeKey(programs, checker), await refereeKey(programs, interactor));
}

export function sourceKey({ language, bytes, companions, savedAs, entrypoint }: Source): string {
  const others = Object.entries(companions).map(([name, content]) => [name, hashContent(content)]);
  return keyOf(language.id, hashContent(bytes), others, ...(savedAs || entrypoint ? [savedAs, entrypoint] : []));
}

async function refereeKey(programs: ProblemPrograms, referee: Referee | undefined): Promise<unknown> {
  if (!referee) return null;
  if (referee.protocol === 'function') return (await bundleModules({ checker: referee.path })).key;
  const source = await programs.read(referee);
  // Under a queue, only the workers need its compiler.
  const program = await programs.keyOf(referee).catch((error: unknown) => {
    if (error instanceof UsageError && error.code === 'missing-toolchain') return sourceKey(source);
    throw error;
  });
  return [referee.protocol, referee.args, referee.isUnscored, program];
}
