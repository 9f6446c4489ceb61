import { mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import envPaths from 'env-paths';
import { systemCodeOf } from '../base/errors.ts';
import { statOf, userFolder } from '../base/files.ts';
import { removeQuietly, temporaryRoot } from '../base/temporary.ts';

export const DAY_MS = 86_400_000;
const KEPT_UNUSED_DAYS = 30;

export function cacheRoot(): string {
  const { JUDGE_CACHE_DIR } = process.env;
  return JUDGE_CACHE_DIR ? resolve(userFolder(), JUDGE_CACHE_DIR) : envPaths('local-judge', { suffix: '' }).cache;
}

/** The number is the layout's version: a later layout lies beside this one and leaves it whole. */
export function shelfOf(kind: string): string {
  return join(cacheRoot(), 'v1', kind);
}

/** Stands in, for the life of this process, for a shelf that cannot be written. */
export function spareShelfOf(kind: string): string {
  return join(temporaryRoot(), 'cache', kind);
}

/** Calls `write` with the shelf for `kind`, or with the spare one if the cache is read-only, full or damaged. */
export function onWritableShelf<T>(kind: string, write: (shelf: string) => T): T {
  const attempt = (shelf: string): T => {
    mkdirSync(shelf, { recursive: true });
    return write(shelf);
  };
  try {
    return attempt(shelfOf(kind));
  } catch (error) {
    if (!systemCodeOf(error)) throw error;
    return attempt(spareShelfOf(kind));
  }
}

/** Once a day, removes what has long gone unused. */
export function prune(shelf: string): void {
  const ageMs = (name: string): number => Date.now() - (statOf(join(shelf, name))?.mtimeMs ?? 0);
  if (ageMs('.pruned') < DAY_MS) return;
  writeFileSync(join(shelf, '.pruned'), '');
  for (const name of readdirSync(shelf)) {
    if (ageMs(name) > KEPT_UNUSED_DAYS * DAY_MS) removeQuietly(join(shelf, name));
  }
}
