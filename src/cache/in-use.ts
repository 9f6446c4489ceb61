import { join } from 'node:path';
import { JudgeFault } from '../base/errors.ts';
import { statOf } from '../base/files.ts';

/** The files of each cached folder that this process has opened. */
const contents = new Map<string, string[]>();
const MOST_FILES_CHECKED = 16;
const ATTEMPTS = 3;

export function noteInUse(folder: string, names: readonly string[]): void {
  contents.set(
    folder,
    names.slice(0, MOST_FILES_CHECKED).map((name) => join(folder, name)),
  );
}

/** False if this is a cached folder that has lost a file since it was opened. */
export function isIntact(folder: string): boolean {
  return contents.get(folder)?.every(statOf) ?? true;
}

/**
 * Runs a task that reads these paths, of which some may be cached folders. Anyone may delete the cache at any time,
 * and a program that loses its own code just crashes: so that is JE, or a second try if another judge has rebuilt it.
 */
export async function whileIntact<T>(paths: readonly string[], task: () => Promise<T>): Promise<T> {
  const files = paths.flatMap((path) => contents.get(path) ?? []);
  const identify = (): string => files.map(identityOf).join();
  for (let attempt = 1, before = identify(); ; attempt++) {
    const result = await task();
    const after = identify();
    if (after === before) return result;
    if (attempt === ATTEMPTS) throw cacheLost('kept changing');
    before = after;
  }
}

function identityOf(file: string): string {
  const status = statOf(file);
  if (!status) throw cacheLost('was deleted');
  return `${status.ino} ${status.mtimeMs}`;
}

export function cacheLost(what: string): JudgeFault {
  return new JudgeFault('cache-lost', `the cache ${what} while it was in use: run the command again`);
}
