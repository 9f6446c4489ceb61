import { accessSync, constants, realpathSync } from 'node:fs';
import { basename, delimiter, isAbsolute, join, resolve } from 'node:path';
import { statOf } from '../base/files.ts';

/** Finds a command as a shell would, but never in the current folder, which may hold other people's files. */
export function which(command: string): string | undefined {
  if (command.includes('/')) return isRunnable(command) ? resolve(command) : undefined;
  const folders = (process.env.PATH ?? '').split(delimiter).filter((folder) => isAbsolute(folder));
  return folders.map((folder) => join(folder, command)).find((path) => isRunnable(path) && !isCompilerCache(path));
}

function isRunnable(path: string): boolean {
  if (!statOf(path)?.isFile()) return false;
  try {
    accessSync(path, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}

/** ccache poses as the compiler and needs a writable folder of the user's. */
function isCompilerCache(path: string): boolean {
  return basename(realpathSync.native(path)) === 'ccache';
}
