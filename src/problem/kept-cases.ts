import { join } from 'node:path';
import type { Content } from '../base/content.ts';
import { systemCodeOf } from '../base/errors.ts';
import { userFolder, writeAtomically } from '../base/files.ts';
import { hashContent } from '../cache/hash.ts';
import { onWritableShelf } from '../cache/location.ts';
import type { Problem } from './types.ts';

export interface KeptInput {
  /** `NAME.in`, with any answer in `NAME.out` beside it and nothing else, so that its folder can be given to `--cases`. */
  path: string;
  /** Its copy among the problem's cases. */
  savedPath?: string;
}

/** Writes a found input to the cache and, with `save`, to `cases/`. It is named by its hash, so it replaces no other. */
export function keepInput(
  problem: Problem,
  label: string,
  input: Content,
  answer: Content | undefined,
  save = false,
): KeptInput {
  const name = `${label}-${hashContent(input).slice(0, 8)}`;
  const write = (folder: string): string => {
    // The answer first: an input with no answer would be a broken case.
    if (answer) writeAtomically(join(folder, `${name}.out`), answer);
    writeAtomically(join(folder, `${name}.in`), input);
    return join(folder, `${name}.in`);
  };
  const folder = `${name}-${answer ? hashContent(answer).slice(0, 4) : 'unanswered'}`;
  const path = onWritableShelf('found', (shelf) => {
    try {
      return write(join(shelf, folder));
    } catch (error) {
      if (!systemCodeOf(error)) throw error;
      return write(join(userFolder(), folder));
    }
  });
  return { path, savedPath: save ? write(savingFolderOf(problem)) : undefined };
}

function savingFolderOf({ savingFolder, casesFolder, origin, root, id }: Problem): string {
  return savingFolder ?? casesFolder ?? (origin === 'folder' ? root : join(userFolder(), 'cases', id));
}
